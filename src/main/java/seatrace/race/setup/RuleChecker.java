package seatrace.race.setup;

import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import seatrace.engine.Errors;
import seatrace.scenario.Query;
import seatrace.scenario.Scenario;
import seatrace.trace.Event;

/** The verdict: queries over the rows, never a tally of what the fans believe. */
public final class RuleChecker {
    private static final String TICKETS = """
            SELECT count(*), count(seat) - count(DISTINCT seat) + greatest(0, count(*) - count(seat) - ?) FROM tickets
            """;

    public record Tickets(long issued, long oversold) {}

    private final Connection connection;
    private final Scenario.Judging judging;
    private final long stock;

    RuleChecker(Connection connection, Scenario.Judging judging) throws SQLException {
        this.connection = connection;
        this.judging = judging;
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT seats_left FROM events WHERE id = 1")) {
            stock = row.next() ? row.getLong(1) : 0;
        }
    }

    public Tickets tickets() throws SQLException {
        try (PreparedStatement query = connection.prepareStatement(TICKETS)) {
            query.setLong(1, stock);
            try (ResultSet row = query.executeQuery()) {
                row.next();
                return new Tickets(row.getLong(1), row.getLong(2));
            }
        }
    }

    /** Empty when a table is locked against reading. */
    public Optional<Event.Audited> judge() throws SQLException {
        Map<String, Long> violations = new LinkedHashMap<>();
        Map<String, String> values = new LinkedHashMap<>();
        try {
            for (Map.Entry<String, Query> rule : judging.rules().entrySet()) {
                violations.put(
                        rule.getKey(), ask(rule.getKey(), rule.getValue()).rows());
            }
            for (Map.Entry<String, Query> value : judging.values().entrySet()) {
                values.put(value.getKey(), ask(value.getKey(), value.getValue()).first());
            }
        } catch (SQLException e) {
            if (Errors.isLockTimeout(e)) {
                return Optional.empty();
            }
            throw e;
        }
        return Optional.of(new Event.Audited(violations, values));
    }

    private record Found(long rows, String first) {}

    private Found ask(String name, Query query) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(10);
            statement.execute("START TRANSACTION READ ONLY");
            try (ResultSet result = statement.executeQuery(query.sql())) {
                long rows = 0;
                String first = null;
                while (result.next()) {
                    if (rows++ == 0 && result.getMetaData().getColumnCount() > 0) {
                        first = result.getString(1);
                    }
                }
                return new Found(rows, requireNonNullElse(first, "none"));
            } catch (SQLException e) {
                if (Errors.isLockTimeout(e) || Errors.isConnectionLost(e)) {
                    throw e;
                }
                throw query.place()
                        .down(Errors.lineOffset(e, query.sql()))
                        .error("the query for '" + name + "' failed: " + Errors.words(e));
            } finally {
                statement.execute("ROLLBACK");
            }
        }
    }
}
