package seatrace.race;

import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import seatrace.engine.Errors;
import seatrace.engine.Polling;
import seatrace.engine.Schema;
import seatrace.engine.Server;
import seatrace.engine.Sql;
import seatrace.io.Threads;
import seatrace.scenario.Engine;

/** Steps a generated race on plain connections to a schema with no trigger and no observer. */
final class BareRace implements AutoCloseable {
    private final RandomRace race;
    private final Schema schema;
    private final Connection views;
    private final Map<String, Connection> connections = new HashMap<>();
    private final Map<String, String> ids = new HashMap<>();
    private final Map<String, List<String>> results = new ConcurrentHashMap<>();
    private final Map<String, CompletableFuture<Void>> running = new HashMap<>();

    BareRace(Server server, RandomRace race) throws SQLException {
        this.race = race;
        schema = server.newSchema();
        schema.shortenDeadlockTimeout(1);
        views = schema.connectFan("read committed");
        for (String statement : race.setup()) {
            Sql.execute(views, statement);
        }
        for (String fan : race.scripts().keySet()) {
            connections.put(fan, schema.connectFan(race.isolation()));
            ids.put(
                    fan,
                    Sql.column(
                                    connections.get(fan),
                                    race.engine() == Engine.MYSQL
                                            ? "SELECT connection_id()"
                                            : "SELECT pg_backend_pid()")
                            .get(0));
            results.put(fan, new CopyOnWriteArrayList<>());
            running.put(fan, CompletableFuture.completedFuture(null));
        }
    }

    /** Sends the fan's next step, and returns once each fan has its answer or the server has it waiting, outside any cycle. */
    void step(String fan, Connection lockViews) throws SQLException {
        String step = race.scripts().get(fan).get(results.get(fan).size());
        running.put(
                fan,
                CompletableFuture.runAsync(
                        () -> results.get(fan).add(run(connections.get(fan), step)),
                        task -> Threads.start("bare", task)));
        Polling.until("the bare fans to come to rest", () -> {
            Set<String> busy = busy();
            // The views are no snapshot, so two looks must agree.
            for (int look = 0; look < 2 && !busy.isEmpty(); look++) {
                if (!areAtRest(busy, lockViews)) {
                    return false;
                }
            }
            return busy.equals(busy());
        });
    }

    Set<String> busy() {
        return running.keySet().stream()
                .filter(fan -> !running.get(fan).isDone())
                .collect(Collectors.toSet());
    }

    private boolean areAtRest(Set<String> busy, Connection lockViews) throws SQLException {
        List<List<String>> waits = Sql.rows(
                lockViews,
                race.engine() == Engine.POSTGRES
                        ? "SELECT pid, unnest(pg_blocking_pids(pid)) FROM pg_locks WHERE NOT granted"
                        : """
                  SELECT t.processlist_id, '' FROM performance_schema.data_lock_waits w JOIN performance_schema.threads t ON t.thread_id = w.requesting_thread_id
                  UNION SELECT t.processlist_id, '' FROM performance_schema.metadata_locks m JOIN performance_schema.threads t ON t.thread_id = m.owner_thread_id WHERE lock_status = 'PENDING'
                  """);
        // Strike out the waits for those who do not wait themselves. Whatever is left is a cycle.
        List<List<String>> left = new ArrayList<>(waits);
        for (int round = 0; round < waits.size(); round++) {
            Set<String> waiters = left.stream().map(wait -> wait.get(0)).collect(Collectors.toSet());
            left.removeIf(wait -> !waiters.contains(wait.get(1)));
        }
        return left.isEmpty()
                && busy.stream()
                        .allMatch(fan ->
                                waits.stream().anyMatch(wait -> wait.get(0).equals(ids.get(fan))));
    }

    /** A count with the first value, or an error's code. */
    private String run(Connection connection, String step) {
        String result = "-1";
        try {
            for (String sql : step.split(" \\\\; ", -1)) {
                try (PreparedStatement statement = connection.prepareStatement(sql)) {
                    if (statement.execute()) {
                        List<String> values = new ArrayList<>();
                        for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
                            values.add(requireNonNullElse(rows.getString(1), "NULL"));
                        }
                        result = values.size() + (values.isEmpty() ? "" : " " + values.get(0));
                    } else if (sql.matches("(INSERT|UPDATE|DELETE) .*")) {
                        result = Integer.toString(statement.getUpdateCount());
                    }
                }
            }
            return result;
        } catch (SQLException e) {
            try {
                Sql.execute(connection, "ROLLBACK");
                if (race.engine() == Engine.MYSQL) {
                    Sql.execute(connection, "UNLOCK TABLES");
                }
            } catch (SQLException closed) {
                e.addSuppressed(closed);
            }
            return "error " + Errors.code(e);
        }
    }

    Map<String, List<String>> results() {
        return results;
    }

    /** Ends the fans, so that only what they committed is left. */
    Connection finish() throws SQLException {
        schema.terminate(ids.values().stream().map(Integer::valueOf).toList());
        return views;
    }

    @Override
    public void close() {
        schema.close();
    }
}
