package seatrace.engine.postgres;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import seatrace.engine.AddedNames;
import seatrace.engine.Schema;
import seatrace.engine.Sql;

/** A copy of a schema's rows and sequences, which can be put back far faster than the schema can be made again. */
final class SavedRows {
    // Putting rows back would fire the scenario's own triggers, and cannot write a generated column. Only one
    // schema is copied.
    private static final String OBSTACLES = """
            SELECT FROM pg_class c WHERE relnamespace = '%1$s'::regnamespace AND (
              relkind NOT IN ('r', 'i', 'S', 'v') OR relhassubclass OR relrowsecurity OR relkind = 'r' AND relhasrules
              OR EXISTS (SELECT FROM pg_trigger WHERE tgrelid = c.oid AND NOT tgisinternal AND %3$s)
              OR EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND attgenerated <> ''))
            UNION ALL SELECT FROM pg_class WHERE relnamespace <> '%1$s'::regnamespace AND relnamespace IN %2$s
            """;
    private static final String TABLES =
            "SELECT format('%I.%I', schemaname, tablename) FROM pg_tables WHERE schemaname = ? AND "
                    + AddedNames.notOurs("tablename");
    private static final String SEQUENCES = """
            SELECT format('SELECT setval(%L, %s, %L)', format('%I.%I', schemaname, sequencename), coalesce(last_value, start_value), last_value IS NOT NULL)
              FROM pg_sequences WHERE schemaname = ?
            """;

    private static final String ADVANCE = """
            SELECT setval(oid, next) FROM (
              SELECT c.oid, seqmax, coalesce(pg_sequence_last_value(c.oid), seqstart) + ? * row_number() OVER (ORDER BY relnamespace::regnamespace::text, relname) AS next
              FROM pg_sequence JOIN pg_class c ON c.oid = seqrelid WHERE relnamespace IN %s) moved WHERE next < seqmax
            """;

    private SavedRows() {}

    static void advanceSequences(Connection connection, OwnedSchemas owned, long step) throws SQLException {
        Sql.rows(connection, ADVANCE.formatted(owned.oids()), step);
    }

    static Optional<Schema.Snapshot> take(Connection connection, OwnedSchemas owned) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            if (statement
                    .executeQuery(OBSTACLES.formatted(owned.home(), owned.oids(), AddedNames.notOurs("tgname")))
                    .next()) {
                return Optional.empty();
            }
            List<String> tables = Sql.column(connection, TABLES, owned.home());
            // One statement for all tables, as foreign keys are checked at its end.
            StringJoiner empty = new StringJoiner(", ", "WITH ", " SELECT").setEmptyValue("SELECT");
            StringJoiner fill = new StringJoiner(", ", "WITH ", " SELECT").setEmptyValue("SELECT");
            for (int i = 0; i < tables.size(); i++) {
                statement.execute("CREATE TEMP TABLE " + AddedNames.of("saved") + i + " AS TABLE " + tables.get(i));
                empty.add("seatrace_" + i + " AS (DELETE FROM " + tables.get(i) + ")");
                fill.add("seatrace_" + i + " AS (INSERT INTO " + tables.get(i) + " OVERRIDING SYSTEM VALUE TABLE "
                        + AddedNames.of("saved") + i + ")");
            }
            List<String> steps = new ArrayList<>(List.of(
                    empty.toString(), fill.toString(), "DELETE FROM " + owned.home() + "." + PostgresProbe.CHANGES));
            steps.addAll(Sql.column(connection, SEQUENCES, owned.home()));
            return Optional.of(() -> {
                try (PreparedStatement restore = connection.prepareStatement(String.join("; ", steps))) {
                    restore.execute();
                }
            });
        }
    }
}
