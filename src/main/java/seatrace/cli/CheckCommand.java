package seatrace.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import seatrace.engine.postgres.Server;
import seatrace.io.BadInputException;
import seatrace.race.Director;
import seatrace.scenario.Expectation;
import seatrace.scenario.Lesson;
import seatrace.scenario.Library;

@Command(name = "check", description = "Runs every variant of the lessons live, and compares each with its 'expect'.")
final class CheckCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "LESSON|FILE", description = "all built-in lessons by default")
    private List<String> sources = List.of();

    @Option(names = "--repeat", paramLabel = "N", description = "run each variant N times")
    private int repeat = 1;

    @Mixin
    private final ServerOptions serverOptions = new ServerOptions();

    @Override
    public Integer call() {
        if (repeat < 1) {
            throw new BadInputException("--repeat must be at least 1");
        }
        PrintWriter out = spec.commandLine().getOut();
        List<Lesson> lessons = (sources.isEmpty() ? Library.lessonIds() : sources)
                .stream().map(Library::open).toList();
        int passed = 0;
        int failed = 0;
        try (Server server = serverOptions.start(spec.commandLine().getErr())) {
            for (Lesson lesson : lessons) {
                for (Lesson.Variant variant : lesson.variants()) {
                    List<Expectation> expect = variant.scenario().judging().expect();
                    List<String> misses = new ArrayList<>();
                    for (int i = 0; i < repeat; i++) {
                        misses.addAll(Director.run(server, variant.scenario())
                                .outcome()
                                .misses(expect));
                    }
                    out.println((misses.isEmpty() ? "ok    " : "FAIL  ") + lesson.id() + " " + variant.id()
                            + (expect.isEmpty() ? " (expects nothing)" : ""));
                    misses.forEach(miss -> out.println("      " + miss));
                    passed += misses.isEmpty() ? 1 : 0;
                    failed += misses.isEmpty() ? 0 : 1;
                }
            }
        }
        out.println(passed + " passed, " + failed + " failed");
        return failed == 0 ? Main.FINE : Main.FAILED;
    }
}
