package seatrace.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import seatrace.draw.paint.Theme;
import seatrace.draw.slide.Panel;
import seatrace.draw.slide.Slide;
import seatrace.export.Export;
import seatrace.export.Format;
import seatrace.export.Size;
import seatrace.io.BadInputException;
import seatrace.scenario.script.Durations;
import seatrace.trace.Event;
import seatrace.trace.Series;
import seatrace.trace.file.Recording;
import seatrace.trace.history.Highlight;
import seatrace.trace.history.History;

@Command(
        name = "export",
        description =
                "Draws a recording as PNG, SVG, an animated GIF or a PowerPoint deck. Needs no display and no server.")
final class ExportCommand implements Runnable {
    private static final Map<String, Highlight.Kind> FIRSTS = new TreeMap<>(Map.of(
            "wait", Highlight.Kind.WAIT,
            "deadlock", Highlight.Kind.DEADLOCK,
            "expiry", Highlight.Kind.EXPIRY,
            "double-sale", Highlight.Kind.DOUBLE_SALE));

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "RECORDING")
    private Path recording = Path.of("");

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "ends in .png, .svg, .gif or .pptx")
    private Path out = Path.of("");

    @Option(
            names = "--at",
            paramLabel = "WHEN",
            description =
                    "a step (7), a time (1.5s), start, end (the default), question, or the first wait, deadlock, expiry or double-sale")
    private String at = "end";

    @Option(
            names = "--panel",
            paramLabel = "PANE",
            description = "all (the default), map, story, order, graph, locks, timeline, cards, charts or verdict")
    private String panel = "all";

    @Option(
            names = "--size",
            paramLabel = "WxH",
            description = "1920x1080 by default, and 1280x720 for a GIF; up to 4k")
    private @Nullable String size;

    @Option(names = "--theme", paramLabel = "THEME", description = "light (the default) or dark")
    private Theme theme = Theme.LIGHT;

    @Option(names = "--transparent", description = "leave the page behind the panes clear, in a PNG or an SVG")
    private boolean transparent;

    @Option(names = "--steps", description = "write one numbered PNG or SVG for each step")
    private boolean steps;

    @Option(names = "--heat", description = "colour the seats by their waits and retries")
    private boolean heat;

    @Override
    public void run() {
        Size pixels = size != null ? Size.parse(size) : Format.of(out) == Format.GIF ? Size.HD : Size.FULL_HD;
        Panel only = only();
        Recording.Opened opened = Recording.read(recording);
        History history = opened.history();
        PrintWriter err = spec.commandLine().getErr();
        if (!opened.partial().isEmpty()) {
            err.println("seatrace: " + opened.partial());
        }
        new Export(Slide.of(history.at(time(history)), theme, only).withHeat(heat), pixels, transparent, steps)
                .to(out, (done, total) -> {
                    if (total > 20 && done % 10 == 0) {
                        err.println("Frame " + (done + 1) + " of " + total);
                    }
                })
                .files()
                .forEach(spec.commandLine().getOut()::println);
    }

    private @Nullable Panel only() {
        String name = panel.toLowerCase(Locale.ROOT).replace("seats", "map");
        if (name.equals("all")) {
            return null;
        }
        return Panel.ENLARGEABLE.stream()
                .filter(pane -> pane.toString().equals(name))
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "--panel is all or one of " + Panel.ENLARGEABLE + ", not '" + panel + "'"));
    }

    private long time(History history) {
        String when = at.toLowerCase(Locale.ROOT);
        Series<Event.Beat> beats = history.beats();
        Highlight.Kind kind = FIRSTS.get(when);
        if (kind != null) {
            return history.nextHighlight(0, Set.of(kind)).orElseThrow(this::notInRace);
        }
        if (when.matches("\\d{1,9}")) {
            if (Integer.parseInt(when) >= beats.size()) {
                throw new BadInputException(recording + ": its steps are 0 to " + (beats.size() - 1)
                        + "; for a time, add a unit, as in " + when + "ms");
            }
            return beats.time(Integer.parseInt(when));
        }
        return switch (when) {
            case "start" -> history.start();
            case "end" -> history.end();
            case "question" ->
                IntStream.range(0, beats.size())
                        .filter(i -> beats.get(i).kind() == Event.Beat.Kind.QUESTION)
                        .mapToLong(beats::time)
                        .findFirst()
                        .orElseThrow(this::notInRace);
            default ->
                Durations.parse(when)
                        .map(elapsed -> Math.min(history.end(), history.axis().afterElapsed(elapsed.toNanos() / 1000)))
                        .orElseThrow(() ->
                                new BadInputException("--at is a step, a time such as 1.5s, start, end, question, "
                                        + String.join(", ", FIRSTS.keySet()) + "; not '" + at + "'"));
        };
    }

    private BadInputException notInRace() {
        return new BadInputException(recording + ": there is no " + at + " in this race");
    }
}
