package seatrace.engine;

import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import seatrace.trace.Event;
import seatrace.venue.Venue;

/** The observer's instruments on one schema. */
public interface DatabaseProbe {
    /** The tables as they stand, told as changes to a new venue. */
    List<Event> opening(Venue venue) throws SQLException;

    /** What has been committed since the last time, by anyone. */
    List<Event> drain() throws SQLException;

    /** Reports on {@code fans} and on any other session that has a lock in the schema. Unless {@code thorough}, it may leave out locks that nobody waits for. */
    LockSnapshot look(Set<Integer> fans, boolean thorough) throws SQLException;

    /** The server's own account of the cycle that it has just broken by aborting {@code victim}, if it keeps one. Any thread may ask. */
    default List<LockSnapshot.Waiting> brokenCycle(int victim) throws SQLException {
        return List.of();
    }

    /** What is inferred on this server, as words to follow its name; or nothing. */
    default String caveat() {
        return "";
    }
}
