package seatrace.race.setup;

import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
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

/** Asks the committed rows a scenario's rules and named values. */
public final class RuleChecker {

    private final Connection connection;
    private final Scenario.Judging judging;

    RuleChecker(Connection connection, Scenario.Judging judging) {
        this.connection = connection;
        this.judging = judging;
    }

    /** Empty when a table is locked against reading. */
    public Optional<Event.Audited> check() throws SQLException {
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
