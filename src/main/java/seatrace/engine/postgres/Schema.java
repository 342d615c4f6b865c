package seatrace.engine.postgres;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.postgresql.PGConnection;
import seatrace.venue.Seat;
import seatrace.venue.Venue;

/** One race's schema: its tables, and the sessions that work in it. */
public final class Schema implements AutoCloseable {
    static final String OBSERVER = "seatrace observer";
    static final String FAN = "seatrace fan";

    private static final String TABLES = """
            CREATE TABLE seats (
              id text PRIMARY KEY,
              state text NOT NULL DEFAULT 'free' CHECK (state IN ('free', 'held', 'sold')),
              fan text,
              held_until timestamptz,
              version integer NOT NULL DEFAULT 0,
              fence bigint NOT NULL DEFAULT 0);
            CREATE TABLE events (id integer PRIMARY KEY, seats_left integer NOT NULL, version integer NOT NULL DEFAULT 0);
            CREATE TABLE tickets (id bigserial PRIMARY KEY, seat text, fan text)
            """;

    private final Server server;
    private final String name;
    private final Connection control;
    private final Set<Connection> sessions = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;
    private volatile long deadlockTimeout;

    Schema(Server server, String name) throws SQLException {
        this.server = server;
        this.name = name;
        control = server.connect(OBSERVER, name);
    }

    public String name() {
        return name;
    }

    public String psqlCommand() {
        return server.psqlCommand(name);
    }

    public void createTables(Venue venue, int stock) throws SQLException {
        execute(TABLES);
        try (PreparedStatement fill = control.prepareStatement(
                "INSERT INTO seats (id) SELECT unnest(?::text[]); INSERT INTO events (id, seats_left) VALUES (1, ?)")) {
            fill.setObject(1, venue.seats().stream().map(Seat::id).toArray(String[]::new));
            fill.setInt(2, stock);
            fill.execute();
}
execute("ANALYZE seats");
    }

    /** Runs a scenario's own SQL in a session of its own, so that nothing it sets or leaves open reaches ours. */
    public void setUp(String sql) throws SQLException {
        try (Connection session = connectObserver();
                Statement statement = session.createStatement()) {
            statement.setQueryTimeout(60);
            statement.execute(sql);
            if (Session.isInTransaction(session)) {
                statement.execute("COMMIT");
            }
        }
    }

    public Connection connectFan() throws SQLException {
        Connection session = track(server.connect(FAN, name));
        if (deadlockTimeout > 0) {
            try (Statement statement = session.createStatement()) {
                statement.execute("SET deadlock_timeout = " + deadlockTimeout);
            }
        }
        return session;
    }

    public Connection connectObserver() throws SQLException {
        return track(server.connect(OBSERVER, name));
    }

    private Connection track(Connection session) throws SQLException {
        sessions.add(session);
        if (closed) {
            session.close();
        }
        return session;
    }

    /** Has the fans' sessions look for a deadlock sooner, where the server lets us choose. */
    public void hastenDetector(long millis) throws SQLException {
        try {
            execute("SET deadlock_timeout = " + millis);
            deadlockTimeout = millis;
        } catch (SQLException e) {
            if (Errors.isConnectionLost(e)) {
                throw e;
            }
        }
    }

    public synchronized long deadlockTimeoutMillis() throws SQLException {
        try (Statement statement = control.createStatement();
                ResultSet row = statement.executeQuery(
                        "SELECT setting::bigint FROM pg_settings WHERE name = 'deadlock_timeout'")) {
            row.next();
            return row.getLong(1);
        }
    }

    /** Ends sessions of our own fans, and returns once the server has let go of their locks. */
    public synchronized void terminate(Collection<Integer> ids) throws SQLException {
        // Waiters go first, or one could get its lock and commit while its blocker is being ended.
        String sql = """
                SELECT pg_terminate_backend(pid) FROM (
                  SELECT pid FROM pg_stat_activity WHERE pid = ANY (?) AND application_name IS DISTINCT FROM ?
                   ORDER BY cardinality(pg_blocking_pids(pid)) DESC) doomed
                """;
        try (PreparedStatement end = control.prepareStatement(sql)) {
            end.setObject(1, ids.stream().mapToInt(Integer::intValue).toArray());
            end.setString(2, OBSERVER);
            boolean anyLeft = true;
            while (anyLeft) {
                try (ResultSet ended = end.executeQuery()) {
                    anyLeft = ended.next();
                }
            }
        }
    }

    private synchronized void execute(String sql) throws SQLException {
        try (Statement statement = control.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        try (control) {
            List<Integer> stillOpen = new ArrayList<>();
            for (Connection session : sessions) {
                if (!session.isClosed()) {
                    stillOpen.add(session.unwrap(PGConnection.class).getBackendPID());
                    session.abort(Runnable::run);
                }
            }
            terminate(stillOpen);
        } catch (SQLException e) {
            // The server is gone, and its sessions with it.
        }
        server.release(this);
    }
}
