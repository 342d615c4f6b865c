package seatrace.draw.timeline;

import java.util.List;
import java.util.stream.IntStream;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Glyphs;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
import seatrace.io.Words;
import seatrace.trace.Ending;
import seatrace.trace.Event;
import seatrace.trace.Fault;
import seatrace.trace.Series;
import seatrace.trace.Wait;
import seatrace.trace.history.FanState;

/** One fan along the timeline: statements, waits, failures and retries, over a line for its connection. */
final class FanLane {
    private static final int MOST_STATES = 600;

    private FanLane() {}

    static void draw(PaneBrush pen, Ruler ruler, Box lane, String fan) {
        Series<FanState> log = pen.moment.history().fan(fan);
        long now = pen.moment.time();
        int end = log.countAt(Math.min(now, ruler.endTime()));
        int first = Math.max(Math.max(0, log.countAt(ruler.startTime()) - 2), end - MOST_STATES);
        double height = Math.min(24, lane.height() - 7);
        double y = lane.centreY() - height / 2;
        Tone tone = pen.toneOf(fan);
        for (int i = first; i < end; i++) {
            if (log.get(i).connections() > 0) {
                ruler.bar(log.time(i), log.end(i, now), lane.centreY() - 1.5, 3)
                        .ifPresent(bar -> pen.fill(
                                bar.inset(0, bar.right() + 1 < ruler.track().right() ? -1 : 0, 0, 0), 0, tone));
            }
        }
        for (int i = first; i < end; i++) {
            FanState state = log.get(i);
            int last = i;
            // Among steps a statement that blocks is all wait: the moment before we saw it is no step of its own.
            if (state.phase() == FanState.Phase.RUNNING
                    && !ruler.axis().inSeconds()
                    && i + 1 < end
                    && log.get(i + 1).blocked() != null) {
                last = i + 1;
            }
            FanState shown = log.get(last);
            ruler.bar(log.time(i), log.end(last, now), y, height).ifPresent(bar -> bar(pen, bar, shown, tone));
            i = last;
        }
        Series<Fault> faults = pen.moment.history().others().faults();
        for (int i = 0; i < faults.countAt(now); i++) {
            if (faults.get(i).equals(new Fault(Fault.Kind.FREEZE, fan))) {
                long woken = IntStream.range(i + 1, faults.countAt(now))
                        .filter(later -> faults.get(later).subject().equals(fan))
                        .mapToLong(faults::time)
                        .findFirst()
                        .orElse(now);
                ruler.bar(faults.time(i), woken, y, height).ifPresent(bar -> {
                    pen.fill(bar, 3, Tone.WASH);
                    TimelinePane.inscribe(pen, bar, Tone.INK, "frozen");
                });
            }
        }
        for (int i = first; i < end; i++) {
            if (ruler.shows(log.time(i))) {
                mark(pen, log.get(i).cause(), new Point(ruler.x(log.time(i)), lane.centreY()), height);
            }
        }
    }

    private static void bar(PaneBrush pen, Box bar, FanState state, Tone tone) {
        String verb = state.scriptLine().verb();
        Wait wait = state.blocked();
        if (wait != null) {
            Glyphs.hatch(pen, bar);
            TimelinePane.inscribe(pen, bar, Tone.INK, "waits for " + Words.list(wait.blockers(), 2), "waits", "wait");
        } else if (state.phase() == FanState.Phase.RUNNING) {
            pen.fill(bar, 3, tone);
            TimelinePane.inscribe(pen, bar, Tone.ON_COLOUR, verb);
        } else if (state.phase() == FanState.Phase.WAITING_ROOM) {
            pen.fill(bar, 3, Tone.WASH);
            TimelinePane.inscribe(pen, bar, Tone.INK, "in the waiting room", "room");
        } else if (state.phase() == FanState.Phase.POOL) {
            pen.fill(bar, 3, Tone.WASH);
            pen.frame(bar, 3, Tone.OUTLINE, 1, false);
            TimelinePane.inscribe(pen, bar, Tone.INK, "waits for a connection", "pool");
        } else if (state.phase() == FanState.Phase.SLEEPING || state.phase() == FanState.Phase.PARKED) {
            pen.tint(bar, 3, tone);
            TimelinePane.inscribe(
                    pen,
                    bar,
                    tone,
                    state.phase() == FanState.Phase.PARKED ? "yet to " + verb : verb,
                    verb,
                    verb.replaceFirst("ing$", ""));
        }
    }

    private static void mark(PaneBrush pen, Event event, Point at, double height) {
        boolean crashed = event instanceof Event.FanEnded ended && ended.ending() == Ending.CRASHED;
        if (event instanceof Event.StepFailed || crashed) {
            Point badge = at.plus(-1, -height / 2 + 1);
            pen.fill(Box.around(badge.x(), badge.y(), 12, 12), 6, Tone.DANGER);
            Glyphs.cross(pen, badge, 4.5, Tone.ON_COLOUR);
        } else if (event instanceof Event.Retried) {
            Point badge = at.plus(6, height / 2 - 3);
            pen.fill(Box.around(badge.x(), badge.y(), 15, 15), 8, Tone.PANEL);
            Glyphs.again(pen, badge, 4.6, Tone.INK);
        } else if (event instanceof Event.EffectDone) {
            Box envelope = Box.around(at.x(), at.y() + height / 2, 13, 9);
            pen.fill(envelope, 1, Tone.PANEL);
            pen.frame(envelope, 1, Tone.INK, 1.1, false);
            pen.line(
                    Tone.INK,
                    1.1,
                    false,
                    List.of(
                            new Point(envelope.x(), envelope.y()),
                            new Point(envelope.centreX(), envelope.centreY() + 1),
                            new Point(envelope.right(), envelope.y())));
        }
    }
}
