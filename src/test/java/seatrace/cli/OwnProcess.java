package seatrace.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import seatrace.Program;

/** The command line, for the commands that go on until they are told to end. */
final class OwnProcess {
    private OwnProcess() {}

    static Process start(String... args) throws IOException {
        return builder(List.of(), args)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    static ProcessBuilder builder(List<String> javaOptions, String... args) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                Program.hidingOption(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(1, javaOptions);
        command.addAll(List.of(args));
        return new ProcessBuilder(command);
    }

    /** In the test's own process: the exit status, a space, and all that it printed. */
    static String here(String... args) {
        StringWriter said = new StringWriter();
        int status = Main.execute(new PrintWriter(said, true), new PrintWriter(said, true), args);
        return status + " " + said;
    }
}
