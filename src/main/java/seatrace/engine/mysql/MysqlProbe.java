package seatrace.engine.mysql;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import seatrace.engine.DatabaseProbe;
import seatrace.engine.JsonRows;
import seatrace.engine.LockSnapshot;
import seatrace.engine.RowChange;
import seatrace.engine.Sql;

/** Committed changes on MySQL: triggers copy each into a table of our own, inside the writer's transaction. */
final class MysqlProbe implements DatabaseProbe {
    private record Column(String name, boolean time) {}

    private final Connection connection;
    private final List<String> tables;
    private final MysqlLocks locks;
    private final Map<String, List<Column>> columns = new HashMap<>();

    MysqlProbe(Connection connection, List<String> tables, MysqlLocks locks) throws SQLException {
        this.connection = connection;
        this.tables = tables;
        this.locks = locks;
        Sql.execute(
                connection,
                "CREATE TABLE seatrace_changes (id bigint AUTO_INCREMENT PRIMARY KEY, source varchar(64), was mediumtext, now mediumtext, by_fan boolean)");
        for (String table : tables) {
            columns.put(
                    table,
                    Sql.rows(
                                    connection,
                                    "SELECT column_name, data_type FROM information_schema.columns WHERE table_schema = database() AND table_name = ? ORDER BY ordinal_position",
                                    table)
                            .stream()
                            .map(row -> new Column(row.get(0), row.get(1).matches("datetime|timestamp")))
                            .toList());
            for (String verb : List.of("INSERT", "UPDATE", "DELETE")) {
                Sql.execute(
                        connection,
                        "CREATE TRIGGER seatrace_" + columns.size() + verb + " AFTER " + verb + " ON " + quoted(table)
                                + " FOR EACH ROW INSERT INTO seatrace_changes (source, was, now, by_fan) VALUES ("
                                + tables.indexOf(table) + ", "
                                + (verb.equals("INSERT") ? "NULL" : array(table, "OLD")) + ", "
                                + (verb.equals("DELETE") ? "NULL" : array(table, "NEW")) + ", @seatrace_fan)");
            }
        }
    }

    /** An array, as a JSON object would lose the order of the columns. */
    private String array(String table, String row) {
        return requireNonNull(columns.get(table)).stream()
                .map(column -> column.time()
                        ? "date_format(" + row + "." + quoted(column.name()) + ", '%Y-%m-%dT%H:%i:%s.%fZ')"
                        : row + "." + quoted(column.name()))
                .collect(Collectors.joining(", ", "json_array(", ")"));
    }

    private Map<String, @Nullable String> row(String table, String array) throws SQLException {
        if (array.isEmpty()) {
            return Map.of();
        }
        JsonNode values = JsonRows.parse(array);
        ObjectNode row = JsonNodeFactory.instance.objectNode();
        requireNonNull(columns.get(table))
                .forEach(column -> row.set(column.name().toLowerCase(Locale.ROOT), values.path(row.size())));
        return JsonRows.cells(row);
    }

    @Override
    public List<Map<String, @Nullable String>> read(String table, String condition) throws SQLException {
        List<Map<String, @Nullable String>> rows = new ArrayList<>();
        for (String array : Sql.column(
                connection, "SELECT " + array(table, "t") + " FROM " + quoted(table) + " t WHERE " + condition)) {
            rows.add(row(table, array));
        }
        return rows;
    }

    @Override
    public List<RowChange> drain() throws SQLException {
        List<RowChange> changes = new ArrayList<>();
        List<List<String>> rows =
                Sql.rows(connection, "SELECT id, source, was, now, by_fan FROM seatrace_changes ORDER BY id");

        for (List<String> row : rows) {
            String table = tables.get(Integer.parseInt(row.get(1)));
            changes.add(new RowChange(
                    table,
                    row(table, row.get(2)),
                    row(table, row.get(3)),
                    row.get(4).isEmpty() ? "another client" : ""));
        }
        for (int from = 0; from < rows.size(); from += 1000) {
            // By key alone: a scan would wait at the first row that is not yet committed.
            Sql.execute(
                    connection,
                    rows.subList(from, Math.min(rows.size(), from + 1000)).stream()
                            .map(row -> row.get(0))
                            .collect(Collectors.joining(
                                    ",", "DELETE c FROM seatrace_changes c FORCE INDEX (PRIMARY) WHERE id IN (", ")")));
        }
        return changes;
    }

    @Override
    public LockSnapshot look(Set<Integer> fans, boolean thorough) throws SQLException {
        return locks.look(fans);
    }

    @Override
    public List<LockSnapshot.Waiting> brokenCycle(int victim) throws SQLException {
        return locks.brokenCycle(victim);
    }

    static String quoted(String identifier) {
        return '`' + identifier.replace("`", "``") + '`';
    }
}
