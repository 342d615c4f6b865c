package seatrace.cli;

import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import seatrace.engine.postgres.Server;

/** Which server to race on. */
final class ServerOptions {
    @Option(names = "--db", paramLabel = "JDBC_URL", description = "use this PostgreSQL instead of the embedded one")
    private @Nullable String url;

    @Option(names = "--keep", description = "with --db, leave each run's schema on the server")
    private boolean keep;

    Server start() {
        return url == null ? Server.embedded() : Server.at(url, keep);
    }

    Server start(PrintWriter progress) {
        if (url == null) {
            progress.println("Starting PostgreSQL…"
                    + (keep ? " (--keep needs --db: the embedded server ends with the run)" : ""));
        }
        return start();
    }

    boolean isUsers() {
        return url != null;
    }
}
