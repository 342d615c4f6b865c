package seatrace.engine.postgres;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import seatrace.engine.Schema;
import seatrace.engine.Sql;

/** A copy of a schema's rows and sequences, which can be put back far faster than the schema can be made again. */
final class SavedRows {
    // Putting rows back would fire the scenario's own triggers, and cannot write a generated column. Only one
    // schema is copied.
    private static final String OBSTACLES = """
            SELECT FROM pg_class c WHERE relnamespace = current_schema()::regnamespace AND (
              relkind NOT IN ('r', 'i', 'S', 'v') OR relhassubclass OR relrowsecurity OR relkind = 'r' AND relhasrules
              OR EXISTS (SELECT FROM pg_trigger WHERE tgrelid = c.oid AND NOT tgisinternal AND tgname !~ '^seatrace_')
              OR EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND attgenerated <> ''))
            UNION ALL SELECT FROM pg_class WHERE relnamespace <> current_schema()::regnamespace AND relname <> 'seatrace_changes' AND relnamespace IN
            """ + PostgresCatalog.OUR_SCHEMAS;
    private static final String TABLES =
            "SELECT quote_ident(tablename) FROM pg_tables WHERE schemaname = current_schema() AND tablename <> 'seatrace_changes'";
    private static final String SEQUENCES = """
            SELECT format('SELECT setval(%L, %s, %L)', quote_ident(sequencename), coalesce(last_value, start_value), last_value IS NOT NULL)
              FROM pg_sequences WHERE schemaname = current_schema() AND sequencename !~ '^seatrace_'
            """;

    private static final String ADVANCE = """
            SELECT setval(format('%I.%I', schemaname, sequencename), next) FROM (
              SELECT *, coalesce(last_value, start_value) + ? * row_number() OVER (ORDER BY schemaname, sequencename) AS next
              FROM pg_sequences WHERE quote_ident(schemaname)::regnamespace IN
            """ + PostgresCatalog.OUR_SCHEMAS + ") moved WHERE next < max_value";

    private SavedRows() {}

    static void advanceSequences(Connection connection, long step) throws SQLException {
        Sql.rows(connection, ADVANCE, step);
    }

    static Optional<Schema.Snapshot> take(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            if (statement.executeQuery(OBSTACLES).next()) {
                return Optional.empty();
            }
            List<String> tables = Sql.column(connection, TABLES);
            // One statement for all tables, as foreign keys are checked at its end.
            StringJoiner empty = new StringJoiner(", ", "WITH ", " SELECT").setEmptyValue("SELECT");
            StringJoiner fill = new StringJoiner(", ", "WITH ", " SELECT").setEmptyValue("SELECT");
            for (int i = 0; i < tables.size(); i++) {
                statement.execute("CREATE TEMP TABLE seatrace_saved_" + i + " AS TABLE " + tables.get(i));
                empty.add("seatrace_" + i + " AS (DELETE FROM " + tables.get(i) + ")");
                fill.add("seatrace_" + i + " AS (INSERT INTO " + tables.get(i)
                        + " OVERRIDING SYSTEM VALUE TABLE seatrace_saved_" + i + ")");
            }
            List<String> steps =
                    new ArrayList<>(List.of(empty.toString(), fill.toString(), "DELETE FROM seatrace_changes"));
            steps.addAll(Sql.column(connection, SEQUENCES));
            return Optional.of(() -> {
                try (PreparedStatement restore = connection.prepareStatement(String.join("; ", steps))) {
                    restore.execute();
                }
            });
        }
    }
}
