package seatrace.io;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Other people's programs. */
public final class Programs {
    /** More folders to look in, before the PATH and written like it. */
    public static final String SETTING = "SEATRACE_PATH";

    /** Programs to treat as not installed, with commas between them. */
    public static final String WITHOUT = "SEATRACE_WITHOUT";

    /** A system property that adds to {@link #WITHOUT}. */
    public static final String WITHOUT_PROPERTY = "seatrace.without";

    private Programs() {}

    /** A program started from a desktop has a short PATH, so the usual homes of servers come after it. */
    public static String usualPath() {
        return Stream.of(
                        System.getenv(SETTING),
                        System.getenv("PATH"),
                        "/usr/sbin",
                        "/usr/local/bin",
                        "/opt/homebrew/bin")
                .filter(Objects::nonNull)
                .collect(Collectors.joining(File.pathSeparator));
    }

    /** The names are those of one program, the usual one first. */
    public static Optional<Path> find(String path, String... names) {
        if (Stream.of(System.getenv(WITHOUT), System.getProperty(WITHOUT_PROPERTY))
                .filter(Objects::nonNull)
                .flatMap(list -> Stream.of(list.split(",")))
                .anyMatch(name -> List.of(names).contains(name.strip()))) {
            return Optional.empty();
        }
        return Stream.of(path.split(File.pathSeparator))
                .filter(folder -> !folder.isBlank())
                .flatMap(folder -> Stream.of(names)
                        .flatMap(name -> Stream.of(new File(folder, name), new File(folder, name + ".exe"))))
                .filter(file -> file.isFile() && file.canExecute())
                .map(file -> file.toPath().toAbsolutePath())
                .findFirst();
    }

    /** Runs it to its end, and returns all that it printed. */
    public static String run(List<String> command, String input) {
        try {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            try (OutputStream in = process.getOutputStream()) {
                in.write(input.getBytes(StandardCharsets.UTF_8));
            }
            return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw BadInputException.of(Path.of(command.get(0)), "run", e);
        }
    }
}
