package seatrace.engine;

import java.sql.Connection;
import java.sql.SQLException;

/** A second server of our own that follows a race's schema by real replication. Closing it stops the server. */
public interface Replica extends FanPool.Source, AutoCloseable {
    /** A session that can read the race's tables there. */
    Connection observer();

    /** How much of the primary's log it has yet to apply. */
    long bytesBehind() throws SQLException;

    /** Returns once the replica has stopped applying changes, or may go on. */
    void pause(boolean pause) throws SQLException;

    @Override
    void close();
}
