package seatrace.engine;

import java.sql.SQLException;
import java.util.List;

/** An SQL server that races can run on: our own, or the user's. Closing it closes the schemas still open. */
public interface Server extends AutoCloseable {
    /** With its version. */
    String product();

    /** The settings that make it faster than a server that keeps its data safe. */
    List<String> unsafeSpeedSettings();

    Schema newSchema();

    /** {@code doing} reads on into "PostgreSQL at host:port". */
    ServerException failure(String doing, SQLException cause);

    @Override
    void close();
}
