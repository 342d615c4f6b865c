package seatrace;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import seatrace.trace.Trace;
import seatrace.trace.file.Recording;
import seatrace.trace.history.History;

/** Recorded races, for tests that need no server. Those on PostgreSQL are in format version 1: do not remake them. */
public final class SampleRecordings {
    private static final Path POSTGRES = Path.of("src/test/resources/samples/recordings-1");
    private static final Path BUNDLED = Path.of("assets/recordings");
    private static final Map<Path, Trace> TRACES = new ConcurrentHashMap<>();

    private SampleRecordings() {}

    /** The PostgreSQL samples, and the MySQL and Redis recordings that ship with the app. */
    public static List<Path> all() {
        try (Stream<Path> postgres = Files.list(POSTGRES);
                Stream<Path> bundled = Files.list(BUNDLED)) {
            return Stream.concat(postgres, bundled)
                    .filter(file -> file.toString().endsWith(Recording.EXTENSION))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A PostgreSQL sample, by a name such as {@code seat-pair.ring}. */
    public static Path file(String name) {
        return POSTGRES.resolve(name + Recording.EXTENSION);
    }

    public static Trace trace(Path file) {
        return TRACES.computeIfAbsent(file, key -> Recording.read(key).history().trace());
    }

    public static History history(Path file) {
        return new History(trace(file));
    }
}
