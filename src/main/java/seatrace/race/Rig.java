package seatrace.race;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import seatrace.engine.postgres.ChangeFeed;
import seatrace.engine.postgres.Errors;
import seatrace.engine.postgres.FanPool;
import seatrace.engine.postgres.LockProbe;
import seatrace.engine.postgres.Schema;
import seatrace.engine.postgres.Server;
import seatrace.io.Place;
import seatrace.scenario.Crowd;
import seatrace.scenario.Query;
import seatrace.scenario.Scenario;
import seatrace.trace.Event;
import seatrace.trace.Header;

/** A schema made ready for a scenario, with the fans' pool and the observer's instruments. */
final class Rig implements AutoCloseable {
    final Server server;
    final Schema schema;
    final Connection connection;
    final ChangeFeed feed;
    final LockProbe probe;
    final Audit audit;
    final Header header;
    final List<Event> opening;
    final FanPool pool;

    /** A {@code detectorMillis} of 0 leaves the server's own delay before it looks for a deadlock. */
    static Rig build(Server server, Scenario scenario, long detectorMillis) {
        Schema schema = server.newSchema();
        try {
            if (detectorMillis > 0) {
                schema.hastenDetector(detectorMillis);
            }
            return new Rig(server, schema, scenario);
        } catch (SQLException | RuntimeException e) {
            schema.close();
            throw e instanceof SQLException sql
                    ? server.trouble("cannot set up the race on", sql)
                    : (RuntimeException) e;
        }
    }

    private Rig(Server server, Schema schema, Scenario scenario) throws SQLException {
        this.server = server;
        this.schema = schema;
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
        Crowd crowd = scenario.crowd();
header = new Header(
                scenario.story().title(),
                scenario.story().variant(),
                server.product(),
                scenario.database().isolation().toString(),
                scenario.database().pool(),
                schema.deadlockTimeoutMillis(),
                OffsetDateTime.now(ZoneId.systemDefault()).getOffset().getTotalSeconds(),
                scenario.clock().start() != null,
                show, scenario.story().draw(), crowd == null ? 0 : crowd.size(), crowd == null ? 0 : crowd.manner().admit(),
scenario.venue().name(), scenario.venue().seats(), scenario.venue().areas());
        probe = new LockProbe(connection);
        audit = new Audit(connection, scenario.judging());
        opening = new ArrayList<>(feed.opening(scenario.venue()));
        audit.judge().ifPresent(opening::add);
        int size = scenario.database().pool();
        pool = new FanPool(
                schema,
                size,
                scenario.crowd() == null ? scenario.fans().size() : size,
                scenario.database().isolation().toString());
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
        String sql = scenario.scriptText();
        List<String> used = Stream.of("seats", "events")
                .filter(table ->
                        Pattern.compile("\\b" + table + "\\b").matcher(sql).find())
                .toList();
        return used.isEmpty() ? List.of("seats") : used;
    }

    /** Leaves no transaction open, whatever the fans were doing. */
    @Override
    public void close() {
        schema.close();
        pool.close();
    }
}
