package seatrace.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The command line, for the commands that go on until they are told to end. */
final class OwnProcess {
    private OwnProcess() {}

    static Process start(String... args) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(args));
        return new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    /** In the test's own process: the exit status, a space, and all that it printed. */
    static String here(String... args) {
        StringWriter said = new StringWriter();
        int status = Main.execute(new PrintWriter(said, true), new PrintWriter(said, true), args);
        return status + " " + said;
    }
}
