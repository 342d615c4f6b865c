package seatrace.engine;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A committed change to one row, as column names and the server's text for each value. An insert has no {@code before}, and a
 * delete no {@code after}.
 *
 * @param writer the program that made it; empty for our own fans
 */
public record RowChange(
        String table, Map<String, @Nullable String> before, Map<String, @Nullable String> after, String writer) {
    /** The table has changed in a way that its trigger cannot describe, as by TRUNCATE, and must be read. */
    public static RowChange unknown(String table) {
        return new RowChange(table, Map.of(), Map.of(), "");
    }

    public boolean isUnknown() {
        return before.isEmpty() && after.isEmpty();
    }

    /** In the table's order; all of them for an insert. */
    public List<String> changedColumns() {
        return after.keySet().stream()
                .filter(column -> before.isEmpty() || !Objects.equals(before.get(column), after.get(column)))
                .toList();
    }

    /** Pairs names with values, which must be as many. */
    public static Map<String, @Nullable String> cells(List<String> columns, List<@Nullable String> values) {
        Map<String, @Nullable String> cells = new LinkedHashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            cells.put(columns.get(i), values.get(i));
        }
        return cells;
    }
}
