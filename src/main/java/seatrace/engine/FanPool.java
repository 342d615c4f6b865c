package seatrace.engine;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.postgresql.ds.PGSimpleDataSource;

/** The fans' connections. Callers queue among themselves, so {@link #take()} waits only for a connection to open. */
public final class FanPool implements AutoCloseable {
    /** Where a pool's connections come from. */
    public interface Source {
        Connection connectFan(String isolation) throws SQLException;

        DbSession session(Connection pooled) throws SQLException;
    }

    private final Source source;
    private final HikariDataSource pool;
    private final Set<Integer> sessionIds = ConcurrentHashMap.newKeySet();

    public FanPool(Source source, int size, int ready, String isolation) {
        this.source = source;
        HikariConfig config = new HikariConfig();
        // Any data source will do, as the pool calls only this method.
        config.setDataSource(new PGSimpleDataSource() {
            @Override
            public Connection getConnection() throws SQLException {
                return source.connectFan(isolation);
            }
        });
        config.setPoolName("seatrace-pool");
        config.setMaximumPoolSize(size);
        config.setMinimumIdle(Math.min(size, ready));
        config.setIdleTimeout(0);
        config.setConnectionTimeout(10_000);
        config.setInitializationFailTimeout(-1);
        // A connection that retired in the middle of a talk would take its session's locks with it.
        config.setMaxLifetime(0);
        config.setKeepaliveTime(0);

        pool = new HikariDataSource(config);
    }

    public DbSession take() throws SQLException {
        try {
            DbSession session = source.session(pool.getConnection());
            sessionIds.add(session.id());
            return session;
        } catch (SQLException e) {
            throw e.getCause() instanceof SQLException refusal ? refusal : e;
        }
    }

    public void giveBack(DbSession session) {
        try {
            if (!session.isBroken()) {
                session.pooled().close();
                return;
            }
        } catch (SQLException e) {
            session.cut();
        }
        sessionIds.remove(session.id());
        pool.evictConnection(session.pooled());
    }

    /** For when no fan has a connection: closes them all, and with them any lock that a script left on one. Returns their sessions. */
    public Set<Integer> closeIdle() {
        Set<Integer> closed = sessionIds();
        sessionIds.clear();
        pool.getHikariPoolMXBean().softEvictConnections();
        return closed;
    }

    /** Every session that a fan has used and that is still open. */
    public Set<Integer> sessionIds() {
        return Set.copyOf(sessionIds);
    }

    @Override
    public void close() {
        pool.close();
    }
}
