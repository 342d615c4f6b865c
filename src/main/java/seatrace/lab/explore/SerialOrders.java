package seatrace.lab.explore;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import seatrace.scenario.Cue;
import seatrace.scenario.FanPlan;
import seatrace.scenario.Scenario;

/** The orders in which each fan runs to its end before the next begins. Each is run once, when it is first needed. */
final class SerialOrders {
    /** Enough for five fans. */
    private static final int MAX_ORDERS = 326;

    /** What holding an order against them shows. */
    sealed interface Finding {
        record Matches() implements Finding {}

        record Differs(String how) implements Finding {}

        record TooManyOrders() implements Finding {}
    }

    private final Scenario scenario;
    private final Player player;
    private final List<String> fans;
    private final Map<List<String>, Played> played = new HashMap<>();
    private final Map<List<String>, EndState> states = new HashMap<>();
    private @Nullable IncidentalValues incidental;
    private boolean hasProbed;

    SerialOrders(Scenario scenario, Player player) {
        this.scenario = scenario;
        this.player = player;
        fans = scenario.fans().stream().map(FanPlan::name).toList();
    }

    Finding compare(Played order) {
        // The order in which the fans finished is the likeliest to explain the result.
        List<Cue> moves = order.steps().stream().map(ServerRun.Step::move).toList();
        List<String> byEnd = fans.stream()
                .sorted(Comparator.comparingInt(fan -> moves.lastIndexOf(new Cue.ForFan(Cue.Verb.STEP, fan))))
                .toList();
        if (IntStream.range(1, moves.size())
                        .filter(i -> !moves.get(i).equals(moves.get(i - 1)))
                        .count()
                == fans.size() - 1) {
            played.putIfAbsent(byEnd, order);
            return new Finding.Matches();
        }
        List<List<String>> candidates = candidates(byEnd, order.committers());
        if (matchesAny(order, candidates) || (learnsMore() && matchesAny(order, candidates))) {
            return new Finding.Matches();
        }
        if (candidates.size() > MAX_ORDERS) {
            return new Finding.TooManyOrders();
        }
        Map<List<String>, EndState> whole = new LinkedHashMap<>();
        candidates.stream()
                .filter(candidate -> candidate.size() == fans.size())
                .forEach(candidate -> whole.put(candidate, state(candidate)));
        return new Finding.Differs(Difference.between(EndState.of(order, incidental()), whole));
    }

    private boolean matchesAny(Played order, List<List<String>> candidates) {
        learnClocks(order);
        EndState mine = EndState.of(order, incidental());
        for (List<String> candidate : candidates.subList(0, Math.min(MAX_ORDERS, candidates.size()))) {
            if (!states.containsKey(candidate) && learnClocks(run(candidate))) {
                return matchesAny(order, candidates);
            }
            if (mine.isLike(state(candidate), candidate)) {
                return true;
            }
        }
        return false;
    }

    private boolean learnClocks(Played run) {
        boolean learned = incidental().learnClocks(run.tables());
        if (learned) {
            states.clear();
        }
        return learned;
    }

    /** Finds the generated ids and the random values, by running some orders again. That is put off until a difference shows. */
    private boolean learnsMore() {
        if (hasProbed) {
            return false;
        }
        hasProbed = true;
        List<String> backwards = new ArrayList<>(fans);
        Collections.reverse(backwards);
        for (List<String> order : List.of(fans, backwards)) {
            Played again = player.oneAtATime(order, 0);
            incidental()
                    .learnIds(
                            run(order).tables(),
                            player.oneAtATime(order, IncidentalValues.COUNTER_STEP)
                                    .tables());
            learnClocks(run(order));
            learnClocks(again);
            incidental().learnVarying(run(order).tables(), again.tables());
        }
        states.clear();
        return true;
    }

    /** Whether some fan ends on this error in one of them. */
    boolean gives(String code) {
        return candidates(fans, Set.copyOf(fans)).stream()
                .flatMap(order -> run(order).endings().stream())
                .anyMatch(end -> end.error() != null && end.error().code().equals(code));
    }

    List<String> uncompared() {
        return incidental == null ? List.of() : incidental.varyingColumns();
    }

    /** The orders of all the fans, and those that leave out some who are not {@code needed}; one more than the most, at most. */
    private static List<List<String>> candidates(List<String> fans, Set<String> needed) {
        List<List<String>> found = new ArrayList<>();
        extend(List.of(), fans, needed, found);
        return found;
    }

    private static void extend(List<String> order, List<String> rest, Set<String> needed, List<List<String>> found) {
        for (int i = 0; i < rest.size() && found.size() <= MAX_ORDERS; i++) {
            String next = rest.get(i);
            extend(
                    Stream.concat(order.stream(), Stream.of(next)).toList(),
                    rest.stream().filter(fan -> !fan.equals(next)).toList(),
                    needed,
                    found);
        }
        if (Collections.disjoint(rest, needed) && found.size() <= MAX_ORDERS) {
            found.add(order);
        }
    }

    private Played run(List<String> order) {
        return played.computeIfAbsent(order, key -> player.oneAtATime(key, 0));
    }

    private EndState state(List<String> order) {
        return states.computeIfAbsent(order, key -> EndState.of(run(key), incidental()));
    }

    private IncidentalValues incidental() {
        if (incidental == null) {
            incidental = new IncidentalValues(scenario, run(List.of()).tables());
        }
        return incidental;
    }
}
