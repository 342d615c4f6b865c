package seatrace.race.setup;

import static java.util.Objects.requireNonNullElse;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import seatrace.engine.RowChange;
import seatrace.trace.Event;
import seatrace.trace.LockTarget;

/** A table that is drawn as its rows. */
record PlainRows(String table) implements RowFormat {
    @Override
    public void translate(RowChange change, List<Event> events) {
        Map<String, String> before = shown(change.before());
        Map<String, String> after = shown(change.after());
        List<String> key =
                (after.isEmpty() ? before : after).values().stream().limit(1).toList();
        events.add(new Event.RowChanged(new LockTarget.Row(table, key), before, after));
    }

    private static Map<String, String> shown(Map<String, @Nullable String> row) {
        Map<String, String> cells = new LinkedHashMap<>();
        row.forEach((column, text) -> cells.put(column, requireNonNullElse(text, "")));
        return cells;
    }
}
