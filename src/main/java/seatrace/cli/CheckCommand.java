package seatrace.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import seatrace.engine.ServerException;
import seatrace.engine.launch.Servers;
import seatrace.io.BadInputException;
import seatrace.race.BundledRecordings;
import seatrace.race.Director;
import seatrace.scenario.Expectation;
import seatrace.scenario.Lesson;
import seatrace.scenario.files.Library;

@Command(name = "check", description = "Runs every variant of the lessons live, and compares each with its 'expect'.")
final class CheckCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "LESSON|FILE", description = "all built-in lessons by default")
    private List<String> sources = List.of();

    @Option(names = "--repeat", paramLabel = "N", description = "run each variant N times")
    private int repeat = 1;

    @Option(
            names = "--remake",
            paramLabel = "FOLDER",
            description =
                    "run only the built-in variants that need MySQL or Redis, and write the recordings that stand in for them")
    private @Nullable Path remake;

    @Mixin
    private final ServerOptions serverOptions = new ServerOptions();

    @Override
    public Integer call() {
        if (repeat < 1) {
            throw new BadInputException("--repeat must be at least 1");
        }
        PrintWriter out = spec.commandLine().getOut();
        List<Lesson> lessons = (sources.isEmpty() ? Library.lessonIds() : sources)
                .stream()
                        .map(source ->
                                serverOptions.open(source, spec.commandLine().getErr()))
                        .toList();
        int passed = 0;
        int failed = 0;
        int notRun = 0;
        try (Servers server = serverOptions.start(spec.commandLine().getErr())) {
            for (Lesson lesson : lessons) {
                for (Lesson.Variant variant : lesson.variants()) {
                    List<Expectation> expect = variant.scenario().judging().expect();
                    List<String> misses = new ArrayList<>();
                    if (remake != null
                            && !(variant.scenario().needsOtherPrograms()
                                    && Library.lessonIds().contains(lesson.id()))) {
                        continue;
                    }
                    try {
                        for (int i = 0; i < repeat; i++) {
                            Director.Result result = Director.run(server, variant.scenario());
                            misses.addAll(result.outcome().misses(expect));
                            if (remake != null && misses.isEmpty()) {
                                BundledRecordings.remake(remake, lesson.id(), variant.id(), result.trace());
                            }
                        }
                    } catch (ServerException.Missing e) {
                        out.println("NOT RUN " + lesson.id() + " " + variant.id() + ": " + e.getMessage());
                        notRun++;
                        continue;
                    }
                    out.println((misses.isEmpty() ? "ok    " : "FAIL  ") + lesson.id() + " " + variant.id()
                            + (expect.isEmpty() ? " (expects nothing)" : ""));
                    misses.forEach(miss -> out.println("      " + miss));
                    passed += misses.isEmpty() ? 1 : 0;
                    failed += misses.isEmpty() ? 0 : 1;
                }
            }
        }
        out.println(passed + " passed, " + failed + " failed" + (notRun == 0 ? "" : ", " + notRun + " not run"));
        return failed > 0 ? Main.FAILED : notRun > 0 ? Main.NO_SERVER : Main.FINE;
    }
}
