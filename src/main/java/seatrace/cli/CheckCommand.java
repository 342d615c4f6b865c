package seatrace.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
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
import seatrace.lab.Runs;
import seatrace.race.BundledRecordings;
import seatrace.race.Director;
import seatrace.report.TalkFigures;
import seatrace.scenario.Expectation;
import seatrace.scenario.Lesson;
import seatrace.scenario.Rounds;
import seatrace.scenario.Scenario;
import seatrace.scenario.Segment;
import seatrace.scenario.files.Library;
import seatrace.scenario.files.Talks;

@Command(
        name = "check",
        description = "Runs every variant of the lessons or talks live, and compares each with its 'expect'.")
final class CheckCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "LESSON|TALK|FILE", description = "all built-in lessons by default")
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

    /** How a variant came out; a file that cannot be read counts as one bad variant. */
    private enum Mark {
        PASSED,
        FAILED,
        NOT_RUN,
        BAD
    }

    @Override
    public Integer call() {
        if (repeat < 1) {
            throw new BadInputException("--repeat must be at least 1");
        }
        PrintWriter err = spec.commandLine().getErr();
        List<Mark> marks = new ArrayList<>();
        List<Segment> segments = new ArrayList<>();
        for (String source : sources.isEmpty() ? Library.lessonIds() : sources) {
            try {
                segments.addAll(segments(source, err));
            } catch (BadInputException e) {
                marks.add(bad(source, e));
            }
        }
        if (segments.isEmpty() && !marks.isEmpty()) {
            return Main.BAD_INPUT;
        }
        try (Servers servers = serverOptions.start(err)) {
            for (Segment segment : segments) {
                for (Segment.Variant race : segment.races()) {
                    if (remake == null
                            || (race.variant().scenario().needsOtherPrograms()
                                    && Library.lessonIds()
                                            .contains(race.lesson().id()))) {
                        marks.add(check(servers, race.lesson(), race.variant()));
                    }
                }
                if (segment instanceof Segment.Measured figure) {
                    marks.add(measure(servers, figure));
                } else if (segment instanceof Segment.Replay replay) {
                    marks.add(read(replay));
                }
            }
        }
        int notRun = Collections.frequency(marks, Mark.NOT_RUN);
        int failed = Collections.frequency(marks, Mark.FAILED);
        int bad = Collections.frequency(marks, Mark.BAD);
        spec.commandLine()
                .getOut()
                .println(Collections.frequency(marks, Mark.PASSED) + " passed, " + failed + " failed"
                        + (notRun == 0 ? "" : ", " + notRun + " not run")
                        + (bad == 0 ? "" : ", " + bad + " with bad input"));
        return bad > 0 ? Main.BAD_INPUT : failed > 0 ? Main.FAILED : notRun > 0 ? Main.NO_SERVER : Main.FINE;
    }

    /** All of a talk, and of a lesson its variants. */
    private List<Segment> segments(String source, PrintWriter err) {
        if (!Talks.isTalk(source)) {
            return Segment.of(serverOptions.open(source, err)).stream()
                    .filter(Segment.Variant.class::isInstance)
                    .toList();
        }
        if (remake != null) {
            throw new BadInputException("--remake takes lessons, and " + source + " is a talk");
        }
        List<Segment> segments = Talks.open(source, serverOptions.engine()).segments();
        // Opening a talk reads only its pictures' headers.
        segments.forEach(segment -> segment.photos().forEach(photo -> photo.decode(1)));
        return segments;
    }

    /** A recording expects nothing, and passes if all of it can be read. */
    private Mark read(Segment.Replay replay) {
        String name = String.valueOf(replay.file().getFileName());
        try {
            String partial = replay.read().partial();
            if (!partial.isEmpty()) {
                return bad(name, new BadInputException(partial));
            }
        } catch (BadInputException e) {
            return bad(name, e);
        }
        spec.commandLine().getOut().println("ok    " + name + " (a recording)");
        return Mark.PASSED;
    }

    /** A figure expects nothing, and passes if it can be measured. */
    private Mark measure(Servers servers, Segment.Measured figure) {
        PrintWriter out = spec.commandLine().getOut();
        try {
            TalkFigures.measure(figure, new Runs(servers), soFar -> {}, words -> {});
        } catch (ServerException.Unavailable e) {
            out.println("NOT RUN " + figure.title() + ": " + e.getMessage());
            return Mark.NOT_RUN;
        } catch (BadInputException e) {
            return bad(figure.title(), e);
        }
        out.println("ok    " + figure.title());
        return Mark.PASSED;
    }

    private Mark check(Servers servers, Lesson lesson, Lesson.Variant variant) {
        PrintWriter out = spec.commandLine().getOut();
        String name = lesson.id() + " " + variant.id();
        Scenario scenario = Rounds.withoutRoom(variant.scenario());
        List<Expectation> expect = scenario.judging().expect();
        List<String> misses = new ArrayList<>();
        try {
            for (int i = 0; i < repeat; i++) {
                Director.Result result = Director.run(servers, scenario);
                misses.addAll(result.outcome().misses(expect));
                if (remake != null && misses.isEmpty()) {
                    BundledRecordings.remake(remake, lesson.id(), variant.id(), result.trace());
                }
            }
        } catch (ServerException.Unavailable e) {
            out.println("NOT RUN " + name + ": " + e.getMessage());
            return Mark.NOT_RUN;
        } catch (BadInputException e) {
            return bad(name, e);
        }
        out.println((misses.isEmpty() ? "ok    " : "FAIL  ") + name + (expect.isEmpty() ? " (expects nothing)" : ""));
        misses.forEach(miss -> out.println("      " + miss));
        return misses.isEmpty() ? Mark.PASSED : Mark.FAILED;
    }

    private Mark bad(String name, BadInputException cause) {
        spec.commandLine().getErr().println("seatrace: " + cause.getMessage());
        if (sources.size() != 1) {
            spec.commandLine().getOut().println("BAD   " + name);
        }
        return Mark.BAD;
    }
}
