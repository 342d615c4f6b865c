package seatrace.draw.timeline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import seatrace.draw.paint.Box;
import seatrace.draw.pane.View;
import seatrace.trace.Event;
import seatrace.trace.Series;
import seatrace.trace.history.Axis;
import seatrace.trace.history.History;
import seatrace.trace.history.Moment;

/**
 * Where a time falls along the track. Positions are seconds under a crowd, and otherwise steps, all of one width. The line for
 * now stands still unless the viewer pans, and the past slides away from it.
 *
 * @param now the cursor's position
 * @param from the position at the track's left end
 * @param unit the width of one second or step
 * @param pan the camera's, within bounds
 */
record Ruler(Moment moment, Box track, double now, double from, double unit, double pan) {
    private static final double STEP = 46;

    /** Room past the line for now, in a race that can have holds and in any other. */
    private static final double FOR_DEADLINES = 90;

    private static final double FOR_THE_WORD = 30;

    /**
     * A step's cell shows how a row stood after it, so what the step did to the row is drawn in this first share of the cell.
     * Otherwise a commit would have no width until the next step.
     */
    private static final double EARLY = 0.2;

    /** Of many changes within so short a stretch of the track, only the last is drawn. */
    private static final double GRAIN = 4;

    private static final int MOST_CHANGES = 300;

    static Ruler of(Moment moment, Box track, View view) {
        History history = moment.history();
        Axis axis = history.axis();
        double past = Math.max(
                1, track.width() - Math.min(track.width() * 0.4, canHold(history) ? FOR_DEADLINES : FOR_THE_WORD));
        double unit = view.timeline().zoom()
                * (axis.inSeconds() ? past / history.contention().span() : past > 420 ? STEP * 1.2 : STEP);
        double now = axis.inSeconds() ? axis.position(moment.time()) : axis.steps(moment.time());
        double whole = track.width() / unit * view.timeline().zoom();
        double back =
                Math.max(0, Math.min(-view.timeline().x() * whole, now + (axis.inSeconds() ? 0 : 1) - past / unit));
        return new Ruler(moment, track, now, now - back - past / unit, unit, -back / whole);
    }

    /** From what is known at the start, so that the line does not move when the first hold is taken. */
    static boolean canHold(History history) {
        return history.isNamedInScripts("held_until")
                || history.header().database().redis() > 0;
    }

    Axis axis() {
        return moment.history().axis();
    }

    boolean inSeconds() {
        return axis().inSeconds();
    }

    double to() {
        return from + track.width() / unit;
    }

    double xOf(double position) {
        return track.x() + (position - from) * unit;
    }

    /** The line for now, which a pan can move past the track's end. */
    double nowX() {
        return xOf(now);
    }

    /** Where what has been seen ends. */
    double edge() {
        return Math.min(nowX(), track.right());
    }

    /** For something that happened to a row. */
    double x(long time) {
        if (inSeconds()) {
            return xOf(axis().position(time));
        }
        double steps = axis().steps(time);
        double cell = Math.ceil(steps) - 1;
        return xOf(steps == 0 ? -1 : cell + EARLY * (steps - cell));
    }

    /** For the ends of a fan's statement, which fills its step. */
    double statementX(long time) {
        return inSeconds() ? x(time) : xOf(axis().steps(time));
    }

    boolean shows(long time) {
        return time <= moment.time() && x(time) >= track.x() && x(time) <= track.right();
    }

    /** The visible part of what began at {@code start}. If it lasts until the cursor, it reaches the line for now. */
    Optional<Box> bar(long start, long end, Box band) {
        return between(x(start), end >= moment.time() ? nowX() : x(end), band);
    }

    /** At least 2 units wide, and never past now. */
    Optional<Box> between(double start, double end, Box band) {
        double left = Math.max(track.x(), start);
        double right = Math.min(edge(), end);
        if (right < left) {
            return Optional.empty();
        }
        double width = Math.max(2, right - left);
        return Optional.of(new Box(Math.min(left, edge() - width), band.y(), width, band.height()));
    }

    /** The indexes of the values on show, oldest first: those that began on the track, and the one in force at its start. */
    List<Integer> visible(Series<?> log) {
        List<Integer> found = new ArrayList<>();
        long start = startTime();
        for (int i = log.countAt(endTime()) - 1;
                i >= 0 && found.size() < MOST_CHANGES;
                i = log.countAt(before(log.time(i))) - 1) {
            found.add(i);
            if (log.time(i) <= start) {
                break;
            }
        }
        Collections.reverse(found);
        return found;
    }

    /** Where to look for the change before one at {@code time}. The grains are fixed in time, so that frames pick alike. */
    long before(long time) {
        long grain = inSeconds() ? Math.max(1, (long) (GRAIN / unit * 1e6)) : 1;
        return time - axis().elapsed(time) % grain - 1;
    }

    /** No later than anything on the track. */
    long startTime() {
        History history = moment.history();
        long time = inSeconds() ? (from <= 0 ? 0 : axis().time(from)) : timeAt(history, Math.floor(from));
        return Math.min(moment.time(), Math.max(history.start(), time));
    }

    /** No earlier than anything on the track, and no later than the cursor. */
    long endTime() {
        return to() >= now || (!inSeconds() && Math.ceil(to()) >= now)
                ? moment.time()
                : Math.min(moment.time(), timeAt(moment.history(), to()));
    }

    /** Among steps, the time of the step whose cell has this position. */
    static long timeAt(History history, double position) {
        Series<Event.Beat> beats = history.beats();
        return history.axis().inSeconds() || beats.size() == 0
                ? history.axis().time(position)
                : beats.time((int) Math.max(0, Math.min(beats.size() - 1, Math.ceil(position))));
    }
}
