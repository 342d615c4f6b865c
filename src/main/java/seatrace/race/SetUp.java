package seatrace.race;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import seatrace.engine.postgres.ChangeFeed;
import seatrace.engine.postgres.Errors;
import seatrace.engine.postgres.Schema;
import seatrace.engine.postgres.Server;
import seatrace.io.Place;
import seatrace.scenario.FanPlan;
import seatrace.scenario.Query;
import seatrace.scenario.Scenario;
import seatrace.trace.Header;

/** Makes an empty schema ready for a scenario, and opens the observer's connection to it. */
final class SetUp {
    private final Connection connection;
    private final ChangeFeed feed;
    private final Header header;

    SetUp(Server server, Schema schema, Scenario scenario) throws SQLException {
        schema.createTables(scenario.venue(), scenario.database().stock());
        Query setup = scenario.database().setup();
        if (setup != null) {
            try {
                schema.setUp(setup.sql());
            } catch (SQLException e) {
                if (Errors.isConnectionLost(e)) {
                    throw e;
                }
                throw setup.place()
                        .down(Errors.lineOffset(e, setup.sql()))
                        .fault("the setup failed: " + Errors.words(e));
            }
        }
        connection = schema.connectObserver();
        try (Statement statement = connection.createStatement()) {
            // The observer gives way rather than join a queue, and takes no part in anybody's serialization.
            statement.execute("SET lock_timeout = '100ms'; SET default_transaction_isolation = 'read committed'");
        }
        List<String> show = show(scenario);
        feed = new ChangeFeed(connection, show);
        feed.install(schema.name());
        header = new Header(
                scenario.story().title(),
                scenario.story().variant(),
                server.product(),
                scenario.database().isolation().toString(),
                scenario.database().pool(),
                schema.deadlockTimeoutMillis(),
                OffsetDateTime.now(ZoneId.systemDefault()).getOffset().getTotalSeconds(),
                scenario.clock().start() != null,
                show,
                scenario.venue().name(),
                scenario.venue().seats());
    }

    /** Unless the scenario says, the counter is on show when the scripts sell from it and leave the seats alone. */
    private List<String> show(Scenario scenario) throws SQLException {
        for (Map.Entry<String, Place> table : scenario.story().show().entrySet()) {
            try (ResultSet found = connection
                    .getMetaData()
                    .getTables(null, connection.getSchema(), table.getKey(), new String[] {"TABLE"})) {
                if (!found.next()) {
                    throw table.getValue()
                            .fault("there is no table '" + table.getKey() + "' to show; create it under 'setup'");
                }
            }
        }
        if (!scenario.story().show().isEmpty()) {
            return List.copyOf(scenario.story().show().keySet());
        }
        String sql = Stream.concat(
                        Stream.of(scenario.leadScript()),
                        scenario.fans().stream().map(FanPlan::script))
                .flatMap(script -> script.lines().stream())
                .map(line -> line.text().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(" "));
        List<String> used = Stream.of("seats", "events")
                .filter(table ->
                        Pattern.compile("\\b" + table + "\\b").matcher(sql).find())
                .toList();
        return used.isEmpty() ? List.of("seats") : used;
    }

    Connection connection() {
        return connection;
    }

    ChangeFeed feed() {
        return feed;
    }

    Header header() {
        return header;
    }
}
