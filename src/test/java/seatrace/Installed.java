package seatrace;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Assumptions;
import seatrace.io.Programs;

/** Other people's programs that some tests need. Where CI sets SEATRACE_REQUIRE_SERVERS, a missing one fails the test. */
public final class Installed {
    private static final Map<List<String>, Boolean> WORKS = new ConcurrentHashMap<>();

    private Installed() {}

    /** The first of these that there is. */
    public static String program(String... names) {
        Optional<Path> found = Programs.find(Programs.usualPath(), names);
        assume(found.isPresent(), names[0] + " is not on the PATH");
        return found.orElseThrow().toString();
    }

    public static String pythonWith(String module) {
        return withLibrary(module, program("python3"), "-c", "import " + module);
    }

    public static String nodeWith(String module) {
        return withLibrary(module, program("node"), "-e", "require('" + module + "')");
    }

    private static String withLibrary(String library, String... command) {
        assume(
                WORKS.computeIfAbsent(
                        List.of(command), words -> Programs.run(words, "").isBlank()),
                command[0] + " cannot load " + library);
        return command[0];
    }

    public static void assume(boolean holds, String otherwise) {
        if (!holds) {
            assertThat(System.getenv("SEATRACE_REQUIRE_SERVERS"))
                    .as("%s, and no test may be skipped here", otherwise)
                    .isNull();
            System.err.println("Skipping a test, as " + otherwise + ".");
            Assumptions.abort(otherwise);
        }
    }
}
