package seatrace.engine;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A table or a view, for a person to read.
 *
 * @param kind "table", "view" and so on
 * @param columns for each its name, its type, and "not null" or nothing
 * @param keys its indexes and foreign keys, in words
 */
public record TableOutline(String name, String kind, List<List<String>> columns, List<String> keys) {
    /**
     * Runs an engine's two queries of its catalogue.
     *
     * @param columns gives a table, its kind, and the three cells of a column
     * @param keys gives a table and the words for a key
     */
    public static List<TableOutline> read(Connection connection, String columns, String keys) throws SQLException {
        Map<String, List<String>> keysOf = Sql.rows(connection, keys).stream()
                .collect(Collectors.groupingBy(
                        row -> row.get(0), Collectors.mapping(row -> row.get(1), Collectors.toList())));
        return Sql.rows(connection, columns).stream()
                .collect(Collectors.groupingBy(row -> row.get(0), TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(table -> new TableOutline(
                        table.getKey(),
                        table.getValue().get(0).get(1),
                        table.getValue().stream().map(row -> row.subList(2, 5)).toList(),
                        keysOf.getOrDefault(table.getKey(), List.of())))
                .toList();
    }
}
