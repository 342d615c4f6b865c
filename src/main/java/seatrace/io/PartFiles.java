package seatrace.io;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The files that are still being written. Ctrl-C runs no {@code finally}, so a shutdown hook removes them. */
final class PartFiles {
    @GuardedBy("PartFiles.class")
    private static final Set<Path> OPEN = new HashSet<>();

    @GuardedBy("PartFiles.class")
    private static boolean exiting;

    static {
        // Last, so that another task can still save a file.
        ShutdownTasks.atVeryEnd(PartFiles::discardAll);
    }

    private PartFiles() {}

    static synchronized OutputStream create(Path part) throws IOException {
        refuseWhenExiting();
        OPEN.add(part);
        return Files.newOutputStream(part);
    }

    static synchronized void publish(Path part, Path file) throws IOException {
        refuseWhenExiting();
        Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
    }

    static synchronized void discard(Path part) {
        OPEN.remove(part);
        part.toFile().delete();
    }

    private static synchronized void discardAll() {
        exiting = true;
        List.copyOf(OPEN).forEach(PartFiles::discard);
    }

    /** Other threads run on beside the hook, and must not leave a new part behind it. */
    @GuardedBy("PartFiles.class")
    private static void refuseWhenExiting() throws IOException {
        if (exiting) {
            throw new IOException("interrupted");
        }
    }
}
