package seatrace.engine;

import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import seatrace.io.Words;

/** Waits for a server to reach a state that it does not announce. */
public final class Polling {
    private static final Duration USUAL_LIMIT = Duration.ofSeconds(30);
    private static final long LONGEST_PAUSE_NANOS = 2_000_000;

    /** A question for the server. */
    public interface Condition {
        boolean holds() throws SQLException;
    }

    private Polling() {}

    /** {@code what} completes "timed out waiting for". */
    public static void until(String what, Condition condition) throws SQLException {
        until(what, USUAL_LIMIT, condition);
    }

    static void until(String what, Duration limit, Condition condition) throws SQLException {
        long deadline = System.nanoTime() + limit.toNanos();
        for (long pause = 100_000; !condition.holds(); pause = Math.min(LONGEST_PAUSE_NANOS, 2 * pause)) {
            if (System.nanoTime() - deadline > 0) {
                throw new SQLException("timed out after " + Words.span(limit.toMillis()) + " waiting for " + what);
            }
            LockSupport.parkNanos(pause);
        }
    }
}
