package seatrace.engine.postgres;

import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import seatrace.engine.DatabaseProbe;
import seatrace.engine.JsonRows;
import seatrace.engine.LockSnapshot;
import seatrace.engine.RowChange;
import seatrace.engine.Schema;
import seatrace.engine.Sql;

/**
 * Committed changes to the race's tables, whoever made them. Triggers copy each change into a table of our own inside
 * the writer's transaction, so it appears when that commits and never otherwise.
 */
final class PostgresProbe implements DatabaseProbe {

    private static final String INSTALL = """
            CREATE UNLOGGED TABLE seatrace_changes (id bigserial, source text, before json, after json, writer text);
            CREATE FUNCTION seatrace_note() RETURNS trigger LANGUAGE plpgsql AS $$
            BEGIN
              IF TG_OP = 'TRUNCATE' THEN
                EXECUTE format('INSERT INTO %1$s.seatrace_changes (source, before, writer)'
                  ' SELECT $1, to_json(t), current_setting(''application_name'') FROM %%s t', TG_RELID::regclass)
                  USING TG_TABLE_NAME;
              ELSE
                INSERT INTO %1$s.seatrace_changes (source, before, after, writer)
                VALUES (TG_TABLE_NAME, to_json(OLD), to_json(NEW), current_setting('application_name'));
              END IF;
              RETURN NULL;
            END $$
            """;

    private static final String WATCH = """
            CREATE TRIGGER seatrace_note AFTER INSERT OR UPDATE OR DELETE ON %1$s
              FOR EACH ROW EXECUTE FUNCTION seatrace_note();
            CREATE TRIGGER seatrace_note_all BEFORE TRUNCATE ON %1$s EXECUTE FUNCTION seatrace_note()
            """;

    // Ids are not in commit order, so rows are consumed. For any one row they are in order: its writers take turns.
    private static final String DRAIN =
            "WITH taken AS (DELETE FROM seatrace_changes RETURNING *) SELECT source, before, after, writer FROM taken ORDER BY id";
    private static final int VACUUM_AFTER = 20_000;

    private final Connection connection;

    private final LockProbe probe;
    private int consumed;

    PostgresProbe(Connection connection, String schema, List<String> tables) throws SQLException {
        this.connection = connection;

        Sql.execute(connection, INSTALL.formatted(schema));
        for (String table : tables) {
            Sql.execute(connection, WATCH.formatted(quoted(table)));
        }
        probe = new LockProbe(connection);
    }

    @Override
    public LockSnapshot look(Set<Integer> fans, boolean thorough) throws SQLException {
        return probe.look(fans, thorough);
    }

    @Override
    public List<Map<String, @Nullable String>> read(String table, String condition) throws SQLException {
        List<Map<String, @Nullable String>> rows = new ArrayList<>();
        for (String row : Sql.column(connection, "SELECT to_json(t) FROM " + quoted(table) + " t WHERE " + condition)) {
            rows.add(JsonRows.cells(JsonRows.parse(row)));
        }
        return rows;
    }

    @Override
    public List<RowChange> drain() throws SQLException {
        try (PreparedStatement drain = connection.prepareStatement(DRAIN)) {
            List<RowChange> changes = changes(drain);
            consumed += changes.size();
            if (consumed > VACUUM_AFTER) {
                // Or each drain would read through all the dead rows of the earlier ones.
                consumed = 0;
                try (Statement statement = connection.createStatement()) {
                    statement.execute("VACUUM (TRUNCATE false, SKIP_LOCKED) seatrace_changes");
                }
            }
            return changes;
        }
    }

    private List<RowChange> changes(PreparedStatement query) throws SQLException {
        List<RowChange> changes = new ArrayList<>();
        try (ResultSet rows = query.executeQuery()) {
            while (rows.next()) {
                String program = requireNonNullElse(rows.getString(4), "");
                String writer = program.equals(Schema.FAN) ? "" : program.isEmpty() ? "another client" : program;
                changes.add(new RowChange(
                        String.valueOf(rows.getString(1)),
                        JsonRows.cells(JsonRows.parse(rows.getString(2))),
                        JsonRows.cells(JsonRows.parse(rows.getString(3))),
                        writer));
            }
        }
        return changes;
    }

    static String quoted(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    @Override
    public String caveat() {
        return probe.readsRowLocks()
                ? ""
                : ", without pgrowlocks: a row lock's holder is inferred and drawn dashed, and its mode is unknown";
    }
}
