package seatrace.race.setup;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import seatrace.engine.DatabaseProbe;
import seatrace.engine.Errors;
import seatrace.engine.FanPool;
import seatrace.engine.Schema;
import seatrace.engine.Server;
import seatrace.engine.Servers;
import seatrace.io.SourceLine;
import seatrace.scenario.Crowd;
import seatrace.scenario.Engine;
import seatrace.scenario.Query;
import seatrace.scenario.Scenario;
import seatrace.trace.Event;
import seatrace.trace.Header;

/** A schema made ready for a scenario, with the fans' pool and the observer's instruments. */
public final class RaceDatabase implements AutoCloseable {
    public final Server server;
    public final Schema schema;
    public final AuxiliaryServers outposts;
    public final Connection connection;
    public final DatabaseProbe watch;
    public final RuleChecker audit;
    public final Header header;
    public final List<Event> opening;
    public final FanPool pool;

    /** A {@code detectorMillis} of 0 leaves the server's own delay before it looks for a deadlock. */
    public static RaceDatabase build(Servers servers, Scenario scenario, long detectorMillis) {
        Server server = serverFor(servers, scenario);
        Schema schema = server.newSchema();
        AuxiliaryServers outposts = new AuxiliaryServers(scenario);
        try {
            if (detectorMillis > 0) {
                schema.shortenDeadlockTimeout(detectorMillis);
            }
            fill(schema, scenario);
            return new RaceDatabase(servers, server, schema, outposts, scenario);
        } catch (SQLException | RuntimeException e) {
            outposts.close();
            schema.close();
            throw e instanceof SQLException sql
                    ? server.failure("cannot set up the race on", sql)
                    : (RuntimeException) e;
        }
    }

    static Server serverFor(Servers servers, Scenario scenario) {
        Scenario.Auxiliaries extras = scenario.auxiliaries();
        return scenario.database().engine() == Engine.MYSQL
                ? servers.mysql(extras.replica(), extras.detector())
                : servers.postgres(extras.replica());
    }

    private static void fill(Schema schema, Scenario scenario) throws SQLException {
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
                        .error("the setup failed: " + Errors.words(e));
            }
        }
    }

    private RaceDatabase(Servers servers, Server server, Schema schema, AuxiliaryServers outposts, Scenario scenario)
            throws SQLException {
        this.server = server;
        this.schema = schema;
        this.outposts = outposts;
        connection = schema.connectObserver();
        List<String> show = show(scenario);
        watch = schema.watch(connection, show);
        outposts.start(servers, schema, scenario);
        Crowd crowd = scenario.crowd();
        Scenario.Auxiliaries extras = scenario.auxiliaries();
        int size = scenario.database().pool();
        String isolation = scenario.database().isolation().toString();
        header = new Header(
                scenario.story().title(),
                scenario.story().variant(),
                server.product() + outposts.products(),
                isolation,
                size,
                schema.deadlockTimeoutMillis(),
                OffsetDateTime.now(ZoneId.systemDefault()).getOffset().getTotalSeconds(),
                scenario.clock().start() != null,
                show,
                scenario.story().draw(),
                crowd == null ? 0 : crowd.size(),
                crowd == null ? 0 : crowd.behaviour().admit(),
                extras.redis() + (extras.redisReplica() ? 1 : 0),
                extras.replica(),
                scenario.venue().name(),
                scenario.venue().seats(),
                scenario.venue().areas());
        audit = new RuleChecker(connection, scenario.judging());
        opening = new ArrayList<>(watch.opening(scenario.venue()));
        audit.judge().ifPresent(opening::add);
        pool = new FanPool(schema, size, crowd == null ? scenario.fans().size() : size, isolation);
    }

    /** Unless the scenario says, the counter is on show when the scripts sell from it and leave the seats alone. */
    private List<String> show(Scenario scenario) throws SQLException {
        for (Map.Entry<String, SourceLine> table : scenario.story().show().entrySet()) {
            try (ResultSet found = connection
                    .getMetaData()
                    .getTables(
                            connection.getCatalog(), connection.getSchema(), table.getKey(), new String[] {"TABLE"})) {
                if (!found.next()) {
                    throw table.getValue()
                            .error("there is no table '" + table.getKey() + "' to show; create it under 'setup'");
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
        outposts.close();
        schema.close();
        pool.close();
    }
}
