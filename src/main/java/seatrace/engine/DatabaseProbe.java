package seatrace.engine;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one schema's committed rows and its locks, from outside the fans' sessions. */
public interface DatabaseProbe {
    /** The committed rows of a watched table that meet {@code condition}. */
    List<Map<String, @Nullable String>> read(String table, String condition) throws SQLException;

    /** What has been committed since the last time, by anyone. */
    List<RowChange> drain() throws SQLException;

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
