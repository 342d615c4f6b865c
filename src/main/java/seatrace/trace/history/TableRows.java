package seatrace.trace.history;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import seatrace.trace.Event;
import seatrace.trace.LockTarget;

/** The first rows of a table on show, how many it has in all, and how many with each value of a {@code state} column. */
public record TableRows(List<Row> rows, int total, Map<String, Integer> byState) {
    public static final TableRows EMPTY = new TableRows(List.of(), 0, Map.of());
    private static final int MOST_STATES = 20;

    /** {@code before} is what the row said until it last changed. */
    public record Row(LockTarget.Row id, Map<String, String> cells, Map<String, String> before, long changedAt) {}

    TableRows after(Event.RowChanged change, long at, int limit) {
        List<Row> next = new ArrayList<>(rows);
        Row row = new Row(change.row(), change.after(), change.before(), at);
        if (change.before().isEmpty()) {
            if (next.size() < limit) {
                next.add(row);
            }
            return new TableRows(next, total + 1, recounted(change));
        }
        // A column added since the row was last seen is no difference.
        int index = IntStream.range(0, rows.size())
                .filter(i -> change.before()
                        .entrySet()
                        .containsAll(rows.get(i).cells().entrySet()))
                .findFirst()
                .orElse(-1);
        if (index >= 0 && change.after().isEmpty()) {
            next.remove(index);
        } else if (index >= 0) {
            next.set(index, row);
        }
        return new TableRows(next, change.after().isEmpty() ? total - 1 : total, recounted(change));
    }

    private Map<String, Integer> recounted(Event.RowChanged change) {
        Map<String, Integer> counts = new HashMap<>(byState);
        counts.computeIfPresent(
                change.before().getOrDefault("state", ""), (state, count) -> count == 1 ? null : count - 1);
        String state = change.after().get("state");
        if (state != null && (counts.size() < MOST_STATES || counts.containsKey(state))) {
            counts.merge(state, 1, Integer::sum);
        }
        return Map.copyOf(counts);
    }
}
