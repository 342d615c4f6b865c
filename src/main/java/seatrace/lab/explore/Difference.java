package seatrace.lab.explore;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import seatrace.io.Words;
import seatrace.trace.LockTarget;

/** Says in one sentence how an order's end differs from those of the one-at-a-time orders. */
final class Difference {
    /** Something that can be said of any end, as a subject and what it does there. */
    private record Fact(String subject, String pronoun, Function<EndState, String> phrase) {}

    private Difference() {}

    static String between(EndState mine, Map<List<String>, EndState> serial) {
        List<Fact> facts = facts(mine, serial.values());
        for (Fact fact : facts) {
            List<String> theirs =
                    serial.values().stream().map(fact.phrase()).distinct().toList();
            if (!theirs.contains(fact.phrase().apply(mine))) {
                return sentence(
                        fact,
                        mine,
                        "one at a time",
                        String.join(" or ", theirs.subList(0, Math.min(3, theirs.size())))
                                + (theirs.size() > 3 ? ", among others" : ""));
            }
        }
        // Each fact holds in some one-at-a-time order, and in none do they all.
        return serial.entrySet().stream()
                .limit(2)
                .flatMap(order -> facts.stream()
                        .filter(fact ->
                                !fact.phrase().apply(mine).equals(fact.phrase().apply(order.getValue())))
                        .limit(1)
                        .map(fact -> sentence(
                                fact,
                                mine,
                                "with " + String.join(", then ", order.getKey()) + ",",
                                fact.phrase().apply(order.getValue()))))
                .reduce((one, other) -> one + "; and " + other)
                .orElse("the new rows refer to each other as in no one-at-a-time order");
    }

    private static String sentence(Fact fact, EndState mine, String when, String theirs) {
        return fact.subject() + " " + fact.phrase().apply(mine) + "; " + when + " " + fact.pronoun() + " " + theirs;
    }

    /** The most telling first, and only about what differs somewhere. */
    private static List<Fact> facts(EndState mine, Collection<EndState> serial) {
        List<Fact> cells = new ArrayList<>();
        List<Fact> counts = new ArrayList<>();
        List<Fact> rows = new ArrayList<>();
        mine.tables().forEach((name, table) -> {
            counts.add(new Fact(
                    name,
                    "it",
                    end -> "ends with "
                            + Words.count(
                                    rowsOf(end, name).values().stream()
                                            .mapToLong(Long::longValue)
                                            .sum(),
                                    "row")));
            table.rows().keySet().stream()
                    .filter(row ->
                            !serial.stream().allMatch(end -> rowsOf(end, name).containsKey(row)))
                    .limit(20)
                    .forEach(row -> {
                        cells.addAll(cellFacts(name, table, row));
                        rows.add(new Fact(
                                name,
                                "it",
                                end -> rowsOf(end, name).keySet().stream()
                                                .anyMatch(other -> shown(other).equals(shown(row)))
                                        ? "has the row " + shown(row)
                                        : "has no such row"));
                    });
        });
        Stream<Fact> effects = Stream.concat(Stream.of(mine), serial.stream())
                .flatMap(end -> end.effects().keySet().stream())
                .distinct()
                .map(effect -> new Fact(
                        "“" + effect + "”", "it", end -> times(end.effects().getOrDefault(effect, 0))));
        Stream<Fact> endings = mine.endings().keySet().stream()
                .map(fan -> new Fact(fan, fan, end -> end.endings().getOrDefault(fan, "")));
        return Stream.of(effects, counts.stream(), cells.stream(), rows.stream(), endings)
                .flatMap(Function.identity())
                .toList();
    }

    /** A row with a key of its own is spoken of by that key. */
    private static List<Fact> cellFacts(String name, EndState.Table table, List<String> row) {
        Function<List<String>, List<String>> keyOf = cells -> table.keyColumns().stream()
                .map(table.columns()::indexOf)
                .filter(i -> i < cells.size())
                .map(cells::get)
                .toList();
        List<String> key = keyOf.apply(row);
        if (key.isEmpty() || key.toString().contains(EndState.NEW_ID)) {
            return List.of();
        }
        boolean oneValue = table.columns().size() == key.size() + 1;
        return IntStream.range(0, row.size())
                .filter(i -> !table.keyColumns().contains(table.columns().get(i)))
                .mapToObj(i -> new Fact(
                        new LockTarget.Row(name, key).words(),
                        "it",
                        end -> rowsOf(end, name).keySet().stream()
                                .filter(other -> other.size() == row.size()
                                        && keyOf.apply(other).equals(key))
                                .findFirst()
                                .map(other -> (oneValue
                                                ? "ends at "
                                                : "ends with " + table.columns().get(i) + " = ")
                                        + shown(other.get(i)))
                                .orElse("is not there")))
                .toList();
    }

    private static Map<List<String>, Long> rowsOf(EndState end, String table) {
        return Optional.ofNullable(end.tables().get(table))
                .map(EndState.Table::rows)
                .orElse(Map.of());
    }

    private static String times(int count) {
        return count == 0
                ? "does not happen"
                : "happens " + (count == 1 ? "once" : count == 2 ? "twice" : count + " times");
    }

    private static String shown(List<String> row) {
        return row.stream().map(Difference::shown).collect(Collectors.joining(", ", "(", ")"));
    }

    private static String shown(String cell) {
        return Words.cut(cell.replaceAll(Pattern.quote(EndState.NEW_ID) + "[^)]*\\)", "a new id"), 60);
    }
}
