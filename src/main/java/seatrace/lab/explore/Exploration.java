package seatrace.lab.explore;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import seatrace.io.Words;
import seatrace.race.Race;
import seatrace.scenario.Scenario;

/**
 * What the explorer found.
 *
 * @param whole the search through whole steps
 * @param split the search through split steps; null if whole steps failed, or there was nothing to split
 * @param shortest the failure in its shortest form, if there is one
 */
public record Exploration(
        Scenario scenario,
        Coverage whole,
        @Nullable Coverage split,
        @Nullable Order shortest,
        long seed,
        double seconds) {

    /** The orders of whole steps. */
    public List<Order> orders() {
        return whole.orders();
    }

    public Coverage.End end() {
        return whole.end();
    }

    /** The orders of whole steps, and then those of split steps that fail. */
    public List<Order> reported() {
        return Stream.concat(orders().stream(), splitOrders().filter(Order::fails))
                .toList();
    }

    private Stream<Order> splitOrders() {
        return Stream.ofNullable(split).flatMap(search -> search.orders().stream());
    }

    public long failing() {
        return reported().stream().filter(Order::fails).count();
    }

    public Optional<Order> shortestFailure() {
        return Optional.ofNullable(shortest);
    }

    /** Whether a bound, or anything else, kept either search from its end. */
    public boolean wasCutShort() {
        return Stream.concat(Stream.of(whole), Stream.ofNullable(split))
                .anyMatch(search -> search.end() != Coverage.End.COMPLETE && search.end() != Coverage.End.FOUND);
    }

    /** Whether it found nothing, and ran to its end or to the bound on orders, which is the same on any machine. */
    public boolean isClean() {
        return failing() == 0
                && !orders().isEmpty()
                && Stream.concat(Stream.of(whole), Stream.ofNullable(split))
                        .allMatch(search ->
                                search.end() == Coverage.End.COMPLETE || search.end() == Coverage.End.ORDER_BOUND);
    }

    /** What was found, and what that covers. */
    public String summary() {
        int fans = scenario.fans().size();
        String count = Words.count(orders().size(), "order");
        if (split != null && split.failing() > 0) {
            return "A failure inside a step. The " + count
                    + " of whole steps show none, but a real client can also run between a write and its commit, or at a \\;.";
        }
        String found = orders().isEmpty()
                ? "No order ran to its end"
                : failing() == 0 ? "No failure in " + count : count + ", " + Words.number(failing()) + " failing";
        return found + ". "
                + whole.words(Words.count(fans, "fan") + (fans == 1 ? "'s" : "'") + " steps", fans - 1, seed)
                + (split == null
                        ? ""
                        : " With the steps split, "
                                + (split.orders().isEmpty()
                                        ? "no order ran to its end"
                                        : "none in "
                                                + Words.count(split.orders().size(), "order"))
                                + ". " + split.words("the split steps", fans - 1, seed));
    }

    /** What else the reader should know, a sentence each: errors, what was only noted, and what was left out. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>(counted(orders(), "", Set.of()));
        notes.addAll(counted(
                splitOrders().toList(),
                " of split steps",
                orders().stream()
                        .flatMap(order -> order.verdict().notes().stream())
                        .map(Verdict.Note::topic)
                        .collect(Collectors.toSet())));
        List<String> uncompared = Stream.concat(Stream.of(whole), Stream.ofNullable(split))
                .flatMap(search -> search.uncompared().stream())
                .distinct()
                .toList();
        if (!uncompared.isEmpty()) {
            notes.add("Not compared, as they differ from run to run: " + Words.list(uncompared, 6) + ".");
        }
        if (!scenario.judging().expect().isEmpty()) {
            notes.add("'expect' is about the scenario's own order, so it was left aside; 'always' is for every order.");
        }
        return notes;
    }

    private static List<String> counted(List<Order> orders, String kind, Set<String> told) {
        Map<String, List<Verdict.Note>> byTopic = orders.stream()
                .sorted(Order.SHORTEST)
                .flatMap(order -> order.verdict().notes().stream())
                .filter(note -> !told.contains(note.topic()))
                .collect(Collectors.groupingBy(Verdict.Note::topic, LinkedHashMap::new, Collectors.toList()));
        return byTopic.values().stream()
                .map(same -> "In " + Words.count(same.size(), "order") + kind + ", "
                        + same.get(0).topic()
                        + (same.get(0).example().isEmpty()
                                ? ""
                                : ". " + same.get(0).example()) + ".")
                .toList();
    }

    /** What each order was held against. */
    public String checks() {
        Scenario.Judging judging = scenario.judging();
        List<String> checks = new ArrayList<>();
        if (Race.sellsTickets(scenario)) {
            checks.add("double sales");
        }
        if (!judging.rules().isEmpty()) {
            checks.add("broken rules");
        }
        if (!judging.everyOrder().always().isEmpty()) {
            checks.add("misses of 'always'");
        }
        checks.addAll(List.of("deadlocks", "mistakes in the scripts"));
        if (Judge.requiresSerial(scenario)) {
            checks.addAll(List.of("unhandled errors", "results that no one-at-a-time order gives"));
        }
        return "Checked for " + Words.list(checks) + ". It says nothing of more fans, or of other rows to start from.";
    }
}
