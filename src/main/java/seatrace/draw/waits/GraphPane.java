package seatrace.draw.waits;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.Grid;
import seatrace.draw.pane.PaneBrush;
import seatrace.io.Words;
import seatrace.trace.Lock;
import seatrace.trace.LockTarget;
import seatrace.trace.Ticketing;
import seatrace.trace.Wait;
import seatrace.trace.history.Count;
import seatrace.trace.history.Moment;
import seatrace.trace.history.WaitGraph;

/** Who waits for whom. Waits for the pool are ours and not the server's, so they stand apart, in the footer. */
public final class GraphPane {
    private static final double FOOTER = 28;

    private GraphPane() {}

    public static String describe(Moment moment) {
        List<String> waits = moment.graph().edges().stream()
                .map(edge -> edge.waiter() + " waits for " + edge.blocker() + " on "
                        + moment.nameOf(edge.cause().target()) + ", "
                        + edge.cause().mode())
                .toList();
        return (waits.isEmpty() ? "Nobody waits for a lock" : Words.list(waits, 6)) + ". "
                + alarm(moment).get(0);
    }

    public static void draw(PaneBrush pen, Box box) {
        Box body = frame(pen, box, "Who waits for whom");
        Point pool = footer(pen, box.foot(FOOTER).inset(0, PaneBrush.PAD, 2, PaneBrush.PAD));
        List<String> parties = NamedFansGraph.parties(pen.moment);
        if (pen.moment.crowd() == 0 && !parties.isEmpty() && parties.size() <= NamedFansGraph.MOST) {
            NamedFansGraph.draw(pen, body, parties, pool);
        } else {
            QueueGraph.draw(pen, body);
        }
    }

    public static void drawTable(PaneBrush pen, Box box) {
        Box body = frame(pen, box, "Lock table");
        footer(pen, box.foot(FOOTER).inset(0, PaneBrush.PAD, 2, PaneBrush.PAD));
        WaitGraph graph = pen.moment.graph();
        List<LockTarget> targets = Stream.concat(
                        graph.waits().stream().map(Wait::target),
                        graph.locks().stream().map(Lock::target))
                .distinct()
                .toList();
        if (targets.isEmpty()) {
            pen.centred("No row is locked", body.centreX(), body.centreY(), TextStyle.BODY, Tone.MUTED);
            return;
        }
        List<List<String>> rows = new ArrayList<>();
        for (LockTarget target : targets) {
            List<Lock> locks = pen.moment.locksOn(target);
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
                    .map(wait -> queue.size() == 1 ? wait.waiter() + ", " + wait.mode() : wait.waiter())
                    .toList();
            rows.add(List.of(
                    pen.moment.nameOf(target),
                    modes.isEmpty() ? "uncommitted write" : modes,
                    Words.list(holders, 3),
                    Words.list(waiters, 3)));
        }
        Grid.draw(
                pen, body, List.of("row", "mode", "holder", "queue"), rows, rows.size(), (row, column, line, cell) -> {
                    LockTarget target = targets.get(row);
                    boolean fanHere = pen.moment.locksOn(target).stream()
                                    .anyMatch(lock -> lock.holder().equals(pen.view.fan()))
                            || graph.waitOf(pen.view.fan())
                                    .filter(wait -> wait.target().equals(target))
                                    .isPresent();
                    if (column == 0 && (fanHere || target.equals(Ticketing.seat(pen.view.seat())))) {
                        pen.fill(line.inset(1), 4, Tone.MARK);
                    }
                    if (column == 0) {
                        pen.moment
                                .history()
                                .seatOf(target)
                                .ifPresent(seat -> pen.spot(line, new HitTarget.OnSeat(seat)));
                    }
                    return column == 3 ? Tone.DANGER : Tone.INK;
                });
    }

    private static Box frame(PaneBrush pen, Box box, String title) {
        double titleEnd = pen.panel(box, title);
        double right = box.right() - PaneBrush.PAD - pen.view.reserved();
        String alarm = pen.firstThatFits(
                TextStyle.SMALL_BOLD, right - titleEnd - 30, alarm(pen.moment).toArray(String[]::new));
        if (!alarm.isEmpty()) {
            double width = pen.width(alarm, TextStyle.SMALL_BOLD) + 20;
            pen.fill(new Box(right - width, box.y() + 9, width, 22), 11, Tone.DANGER_WASH);
            pen.rightAligned(alarm, right - 10, box.y() + 20, TextStyle.SMALL_BOLD, Tone.DANGER);
        }
        return box.inset(PaneBrush.HEADER, PaneBrush.PAD, FOOTER, PaneBrush.PAD);
    }

    /** From the fullest wording to the shortest. */
    private static List<String> alarm(Moment moment) {
        if (moment.graph().hasCycle()) {
            OptionalLong left = moment.detectorIn();
            String seconds = String.format(Locale.ROOT, "%.1f s", left.orElse(0) / 1e6);
            return left.isEmpty()
                    ? List.of("Cycle")
                    : List.of("Cycle · detector runs in " + seconds, "Cycle · " + seconds, "Cycle");
        }
        return moment.freshDeadlock()
                .map(deadlock -> List.of(
                        (deadlock.reported() ? "From the server's report" : "Deadlock") + " · victim: "
                                + deadlock.victim() + " (" + deadlock.code() + ")",
                        (deadlock.reported() ? "As reported · victim: " : "Deadlock · victim: ") + deadlock.victim(),
                        "Victim: " + deadlock.victim(),
                        "Deadlock"))
                .orElse(List.of(""));
    }

    /** Returns the point at which an arrow to the pool should end. */
    private static Point footer(PaneBrush pen, Box box) {
        Moment moment = pen.moment;
        int queued = moment.count(Count.POOL_QUEUE);
        String pool = "Pool: " + moment.count(Count.POOL_IN_USE) + " of "
                + moment.history().header().database().pool() + " in use";
        String text = pen.fit(
                queued == 0 ? pool : pool + " · " + Words.number(queued) + " waiting for a connection",
                TextStyle.SMALL_BOLD,
                box.width() - 16);
        double end = box.x() + pen.width(text, TextStyle.SMALL_BOLD) + 16;
        if (queued > 0) {
            Box chip = new Box(box.x(), box.centreY() - 10, end - box.x(), 20);
            pen.fill(chip, 4, Tone.WASH);
            pen.frame(chip, 4, Tone.INK, 1.2, false);
            pen.text(text, box.x() + 8, box.centreY(), TextStyle.SMALL_BOLD, Tone.INK);
        } else {
            pen.text(text, box.x(), box.centreY(), TextStyle.SMALL, Tone.MUTED);
        }
        double x = box.right();
        for (String key : end + 165 < box.right() ? List.of("inferred", "seen") : List.<String>of()) {
            x = pen.rightAligned(key, x, box.centreY(), TextStyle.SMALL, Tone.MUTED) - 6;
            pen.line(
                    Tone.MUTED,
                    1.5,
                    key.equals("inferred"),
                    List.of(new Point(x - 20, box.centreY()), new Point(x, box.centreY())));
            x -= 34;
        }
        return new Point(Math.min(end - 20, box.centreX()), box.centreY() - 11);
    }

    /** A wait's row and mode on a pill, at the first of {@code places} that is free. Dashed when they were inferred. */
    static void label(PaneBrush pen, WaitGraph.Edge edge, List<Point> places, double room, Box within) {
        Wait wait = edge.cause();
        String name = pen.moment.nameOf(wait.target());
        for (String text : List.of(name + " · " + wait.mode(), pen.fit(name, TextStyle.TINY_BOLD, room - 16))) {
            double width = pen.width(text, TextStyle.TINY_BOLD) + 16;
            for (Point place : places) {
                Box pill = Box.around(place.x(), place.y(), width, 19);
                if (!text.isEmpty() && width <= room && within.contains(pill) && pen.claim(pill)) {
                    pen.fill(pill, 10, wait.target().equals(Ticketing.seat(pen.view.seat())) ? Tone.MARK : Tone.PANEL);
                    pen.frame(pill, 10, edge.onCycle() ? Tone.DANGER : Tone.MUTED, 1.1, wait.inferred());
                    pen.centred(text, place.x(), place.y(), TextStyle.TINY_BOLD, Tone.INK);
                    pen.moment
                            .history()
                            .seatOf(wait.target())
                            .ifPresent(seat -> pen.spot(pill, new HitTarget.OnSeat(seat)));
                    return;
                }
            }
        }
    }
}
