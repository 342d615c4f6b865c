package seatrace.cli;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import seatrace.io.Threads;

/**
 * The jar's way in. A jar cannot give Java options, so for the commands that are mostly start-up this runs {@link Main} in a
 * second Java with a {@link ClassArchive}, and stands for it until it ends. The first Java runs no lambda of ours, as that is slow.
 */
public final class JarMain {
    /** The benchmark is here so that it measures the Java that races and the window get. */
    static final List<String> QUICKENED_COMMANDS = List.of("run", "explore", "bench");

    static final List<String> OTHER_COMMANDS =
            List.of("list", "check", "host", "watch", "export", "compare", "sweep", "isolation", "doctor");

    /** A second Java would take these options twice, and announce them again. */
    static final List<String> OPTION_VARIABLES = List.of("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS");

    private static final String LAUNCHER_ID = "seatrace.launcher";
    private static final int KILLED = 137;

    private JarMain() {}

    public static void main(String[] args) throws InterruptedException {
        Long launcher = Long.getLong(LAUNCHER_ID);
        if (launcher != null) {
            Threads.start("launcher-watch", () -> exitAfter(launcher));
        } else {
            Process second = start(List.of(args)).orElse(null);
            if (second != null) {
                Runtime.getRuntime().addShutdownHook(new PassOnSignal(second));
                System.exit(second.waitFor());
            }
        }
        Main.main(args);
    }

    private static Optional<Process> start(List<String> args) {
        File jar = new File(System.getProperty("java.class.path")).getAbsoluteFile();
        String use = use(args);
        if (use.isEmpty() || !jar.isFile() || !ClassArchive.isSupported()) {
            return Optional.empty();
        }
        List<String> options = ManagementFactory.getRuntimeMXBean().getInputArguments();
        Optional<String> java = ProcessHandle.current().info().command();
        if (java.isEmpty()
                || !Collections.disjoint(System.getenv().keySet(), OPTION_VARIABLES)
                || !canPassOn(options, args)) {
            return Optional.empty();
        }
        List<String> command = new ArrayList<>(List.of(java.get()));
        command.addAll(ClassArchive.options(jar, use));
        // The optimising compiler would take a core from the server, and these runs are over before it repays that.
        command.add("-XX:TieredStopAtLevel=1");
        command.addAll(options);
        command.addAll(
                List.of("-D" + LAUNCHER_ID + "=" + ProcessHandle.current().pid(), "-jar", jar.getPath()));
        command.addAll(args);
        try {
            return Optional.of(new ProcessBuilder(command).inheritIO().start());
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** Names the archive for these words; empty if they need none. */
    static String use(List<String> args) {
        for (String arg : args) {
            if (arg.matches("-[hV]+|--help|--version")) {
                return "";
            }
        }
        String first = args.isEmpty() ? "" : args.get(0);
        return OTHER_COMMANDS.contains(first) ? "" : QUICKENED_COMMANDS.contains(first) ? first : "window";
    }

    /** Whoever tunes or debugs Java means this process. A second would not get an open file, nor on Windows a quote. */
    static boolean canPassOn(List<String> options, List<String> args) {
        for (String option : options) {
            if (!option.matches("-(Xm[sx]|D(?!jpackage\\.|com\\.sun\\.management))[^\"]*")) {
                return false;
            }
        }
        for (String arg : args) {
            if (arg.contains("\"") || arg.contains("/fd/")) {
                return false;
            }
        }
        return true;
    }

    /** Nothing else tells of a launcher that was killed outright. */
    private static void exitAfter(long launcher) {
        while (ProcessHandle.current()
                .parent()
                .filter(parent -> parent.pid() == launcher && parent.isAlive())
                .isPresent()) {
            LockSupport.parkNanos(200_000_000);
        }
        System.exit(KILLED);
    }

    private static final class PassOnSignal extends Thread {
        private final Process second;

        PassOnSignal(Process second) {
            this.second = second;
        }

        @Override
        public void run() {
            // Windows could only kill it. There Ctrl-C reaches both.
            if (second.supportsNormalTermination()) {
                second.destroy();
            }
            try {
                second.waitFor();
            } catch (InterruptedException e) {
                interrupt();
            }
        }
    }
}
