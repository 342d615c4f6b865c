package seatrace.draw.waits;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.FanWords;
import seatrace.draw.pane.Grid;
import seatrace.draw.pane.PaneBrush;
import seatrace.draw.pane.Shortener;
import seatrace.io.Words;
import seatrace.trace.Lock;
import seatrace.trace.LockTarget;
import seatrace.trace.Ticketing;
import seatrace.trace.Wait;
import seatrace.trace.history.Count;
import seatrace.trace.history.Deadlock;
import seatrace.trace.history.History;
import seatrace.trace.history.Moment;
import seatrace.trace.history.WaitGraph;

/** The wait-for graph and the lock table. Waits for a pooled connection are not server locks, so they go in the footer. */
public final class GraphPane {
    private static final double FOOTER = 28;

    private GraphPane() {}

    public static String describe(Moment moment) {
        List<String> waits = edgesShown(moment).stream()
                .map(edge -> edge.waiter() + " waits for " + edge.blocker() + " on "
                        + moment.nameOf(edge.cause().target()) + ", "
                        + edge.cause().mode() + (edge.cause().inferred() ? " (inferred)" : ""))
                .toList();
        return (waits.isEmpty() ? "Nobody waits for a lock" : Words.list(waits, 12)) + ". "
                + deadlockWarning(moment).get(0);
    }

    public static void draw(PaneBrush brush, Box box) {
        Box body = frame(brush, box, "Who waits for whom");
        Point pool = footer(brush, box.foot(FOOTER).inset(0, Spacing.PANE_PADDING, 2, Spacing.PANE_PADDING));
        List<String> parties = NamedFansGraph.parties(brush.moment);
        if (!brush.moment.isCrowdReleased() && !parties.isEmpty() && parties.size() <= NamedFansGraph.MAX_FANS) {
            NamedFansGraph.draw(brush, body, parties, pool);
        } else if (RingGraph.isNeeded(brush.moment)) {
            RingGraph.draw(brush, body);
        } else {
            QueueGraph.draw(brush, body);
        }
    }

    public static void drawTable(PaneBrush brush, Box box) {
        Box body = frame(brush, box, "Lock table");
        footer(brush, box.foot(FOOTER).inset(0, Spacing.PANE_PADDING, 2, Spacing.PANE_PADDING));
        WaitGraph graph = brush.moment.graph();
        List<LockTarget> targets = Stream.concat(
                        graph.waits().stream().map(Wait::target),
                        graph.locks().stream().map(Lock::target))
                .distinct()
                .toList();
        if (targets.isEmpty()) {
            brush.centred("Nothing is locked", body.centreX(), body.centreY(), TextStyle.BODY, Tone.MUTED);
            return;
        }
        List<List<String>> rows = new ArrayList<>();
        for (LockTarget target : targets) {
            List<Lock> locks = brush.moment.locksOn(target);
            List<Wait> queue = graph.waits().stream()
                    .filter(wait -> wait.target().equals(target))
                    .toList();
            List<String> holders = locks.isEmpty()
                    ? queue.get(0).blockers()
                    : locks.stream().map(Lock::holder).distinct().toList();
            String modes = locks.stream()
                    .map(lock -> lock.mode() + (lock.inferred() ? " (inferred)" : ""))
                    .distinct()
                    .collect(Collectors.joining(", "));
            List<String> waiters = queue.stream()
                    .map(wait -> wait.waiter()
                            + (wait.inferred() ? " (inferred)" : "")
                            + (queue.size() == 1 && !wait.mode().isEmpty() ? ", " + wait.mode() : ""))
                    .toList();
            rows.add(List.of(
                    brush.moment.nameOf(target),
                    !modes.isEmpty()
                            ? modes
                            : queue.get(0).isForRedis()
                                    ? "nothing to take"
                                    : target instanceof LockTarget.Constraint ? "uncommitted write" : "not seen",
                    Words.list(holders, 3),
                    Words.list(waiters, 3)));
        }
        Grid.draw(
                brush,
                body,
                List.of("lock on", "mode", "holder", "queue"),
                rows,
                rows.size(),
                (row, column, line, cell) -> {
                    LockTarget target = targets.get(row);
                    boolean fanHere = brush.moment.locksOn(target).stream()
                                    .anyMatch(lock -> lock.holder().equals(brush.view.fan()))
                            || graph.waitOf(brush.view.fan())
                                    .filter(wait -> wait.target().equals(target))
                                    .isPresent();
                    if (column == 0 && (fanHere || target.equals(Ticketing.seat(brush.view.seat())))) {
                        brush.fill(line.inset(1), Spacing.RADIUS_HIGHLIGHT, Tone.MARK);
                    }
                    if (column == 0) {
                        brush.moment
                                .history()
                                .seatOf(target)
                                .ifPresent(seat -> brush.spot(line, new HitTarget.OnSeat(seat)));
                    }
                    boolean inferred = column == 3
                            ? graph.waits().stream()
                                    .anyMatch(wait ->
                                            wait.inferred() && wait.target().equals(target))
                            : column == 1
                                    && brush.moment.locksOn(target).stream().anyMatch(Lock::inferred);
                    if (inferred) {
                        brush.frame(cell, Spacing.RADIUS_HIGHLIGHT, Tone.MUTED, 1, true);
                    }
                    return column == 3 ? Tone.DANGER : Tone.INK;
                });
    }

    private static Box frame(PaneBrush brush, Box box, String title) {
        double titleEnd = brush.panel(box, title);
        double right = box.right() - Spacing.PANE_PADDING - brush.view.reserved();
        String alarm = brush.firstThatFits(
                TextStyle.SMALL_BOLD,
                right - titleEnd - 30,
                deadlockWarning(brush.moment).toArray(String[]::new));
        if (!alarm.isEmpty()) {
            double width = brush.width(alarm, TextStyle.SMALL_BOLD) + 20;
            brush.fill(new Box(right - width, box.y() + 9, width, 22), 11, Tone.DANGER_WASH);
            brush.rightAligned(alarm, right - 10, box.y() + Spacing.TITLE_LINE, TextStyle.SMALL_BOLD, Tone.DANGER);
        }
        return box.inset(Spacing.HEADER, Spacing.PANE_PADDING, FOOTER, Spacing.PANE_PADDING);
    }

    /** The waits that stand, or in their place a cycle that the server has just broken and that no step showed standing. */
    static List<WaitGraph.Edge> edgesShown(Moment moment) {
        History history = moment.history();
        return moment.freshDeadlock()
                .filter(deadlock ->
                        !deadlock.cycle().isEmpty() && !moment.graph().hasCycle())
                .filter(deadlock -> {
                    int before = history.beats().countAt(deadlock.at()) - 1;
                    return deadlock.reported()
                            || before < 0
                            || !history.at(history.beats().time(before)).graph().hasCycle();
                })
                .map(Deadlock::cycle)
                .orElse(moment.graph().edges());
    }

    /** Whether we worked the cycle out, and the server did not describe it. */
    static boolean isPiecedTogether(Deadlock deadlock) {
        return deadlock.reported()
                && deadlock.cycle().stream().anyMatch(edge -> edge.cause().inferred());
    }

    /** Whether even that this fan waited for that one is inferred. */
    static boolean isGuess(Moment moment, WaitGraph.Edge edge) {
        return edge.cause().inferred()
                && moment.freshDeadlock()
                        .filter(deadlock ->
                                deadlock.reported() && deadlock.cycle().contains(edge))
                        .isPresent();
    }

    /** Wordings of the deadlock warning, from the longest to the shortest. */
    private static List<String> deadlockWarning(Moment moment) {
        if (moment.graph().hasCycle()) {
            OptionalLong left = moment.detectorIn();
            String seconds = String.format(Locale.ROOT, "%.1f s", left.orElse(0) / 1e6);
            return left.isEmpty()
                    ? List.of("Cycle")
                    : List.of("Cycle · detector runs in " + seconds, "Cycle · " + seconds, "Cycle");
        }
        return moment.freshDeadlock()
                .map(deadlock -> List.of(
                        (isPiecedTogether(deadlock)
                                        ? "Cycle inferred"
                                        : deadlock.reported() ? "From the server's report" : "Deadlock")
                                + " · victim: " + deadlock.victim() + " (" + deadlock.code() + ")",
                        (isPiecedTogether(deadlock) ? "Inferred" : deadlock.reported() ? "As reported" : "Deadlock")
                                + " · victim: " + deadlock.victim(),
                        "Victim: " + deadlock.victim(),
                        "Deadlock"))
                .orElse(List.of(""));
    }

    /** Returns the point at which an arrow to the pool should end. */
    private static Point footer(PaneBrush brush, Box box) {
        Moment moment = brush.moment;
        int queued = moment.count(Count.POOL_QUEUE);
        String pool = "Pool: " + moment.count(Count.POOL_IN_USE) + " of "
                + moment.history().header().database().pool() + " in use";
        String text = brush.fit(
                queued == 0 ? pool : pool + " · " + Words.number(queued) + " waiting for a connection",
                TextStyle.SMALL_BOLD,
                box.width() - Spacing.LARGE);
        double end = box.x() + brush.width(text, TextStyle.SMALL_BOLD) + 16;
        if (queued > 0) {
            Box chip = new Box(box.x(), box.centreY() - 10, end - box.x(), 20);
            brush.fill(chip, Spacing.RADIUS_HIGHLIGHT, Tone.WASH);
            brush.frame(chip, Spacing.RADIUS_HIGHLIGHT, Tone.INK, 1.2, false);
            brush.text(text, box.x() + 8, box.centreY(), TextStyle.SMALL_BOLD, Tone.INK);
        } else {
            brush.text(text, box.x(), box.centreY(), TextStyle.SMALL, Tone.MUTED);
        }
        double x = box.right();
        for (String key : end + 165 < box.right() ? List.of("inferred", "seen") : List.<String>of()) {
            x = brush.rightAligned(key, x, box.centreY(), TextStyle.SMALL, Tone.MUTED) - Spacing.SMALL;
            brush.line(
                    Tone.MUTED,
                    1.5,
                    key.equals("inferred"),
                    List.of(new Point(x - 20, box.centreY()), new Point(x, box.centreY())));
            x -= 34;
        }
        return new Point(Math.min(end - 20, box.centreX()), box.centreY() - 11);
    }

    /** A wait's target and mode on a pill, at the first of {@code places} that is free. Dashed when they were inferred. */
    static void label(PaneBrush brush, WaitGraph.Edge edge, List<Point> places, double room, Box within) {
        label(brush, edge, "", places, room, within);
    }

    /** The same, without the {@code shared} beginning of its name, which the picture gives once for all labels. */
    static void label(
            PaneBrush brush, WaitGraph.Edge edge, String shared, List<Point> places, double room, Box within) {
        Wait wait = edge.cause();
        UnaryOperator<String> rest = words -> words.startsWith(shared) ? words.substring(shared.length()) : words;
        String name = rest.apply(brush.moment.nameOf(wait.target()));
        List<String> others =
                FanWords.lockNames(brush.moment).stream().map(rest).toList();
        TextStyle style = TextStyle.TINY_BOLD;
        double inside = room - Spacing.LARGE;
        for (List<String> lines : List.of(
                List.of(wait.mode().isEmpty() || !shared.isEmpty() ? name : name + " · " + wait.mode()),
                Shortener.lines(brush, name, others, style, inside, 2),
                List.of(Shortener.name(brush, name, others, style, inside)))) {
            double width = lines.stream()
                            .mapToDouble(line -> brush.width(line, style))
                            .max()
                            .orElseThrow()
                    + 16;
            for (Point place : places) {
                Box pill = Box.around(place.x(), place.y(), width, 6.5 + 12.5 * lines.size());
                if (!lines.get(0).isEmpty() && width <= room && within.contains(pill) && brush.claim(pill)) {
                    brush.fill(
                            pill, 10, wait.target().equals(Ticketing.seat(brush.view.seat())) ? Tone.MARK : Tone.PANEL);
                    brush.frame(pill, 10, edge.onCycle() ? Tone.DANGER : Tone.MUTED, 1.1, wait.inferred());
                    brush.lines(lines, pill.x() + 8, place.y(), style, Tone.INK);
                    brush.moment
                            .history()
                            .seatOf(wait.target())
                            .ifPresent(seat -> brush.spot(pill, new HitTarget.OnSeat(seat)));
                    return;
                }
            }
        }
    }
}
