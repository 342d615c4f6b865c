package seatrace.draw.timeline;

import java.util.List;
import java.util.Optional;
import seatrace.draw.paint.Box;
import seatrace.draw.pane.Camera;
import seatrace.draw.pane.View;
import seatrace.trace.Series;
import seatrace.trace.history.Axis;
import seatrace.trace.history.Count;
import seatrace.trace.history.History;
import seatrace.trace.history.Moment;
import seatrace.trace.history.SeatLog;

/** The stretch of the axis that the timeline shows, and where a time falls in it. {@code pan} is the camera's, within bounds. */
record Ruler(Axis axis, Box track, double from, double to, double pan) {
    private static final double NARROWEST_STEP = 32;

    /** Room past the cursor for the value that a row has just taken. */
    private static final double TAIL = 58;

    private static final List<Double> SPANS = List.of(0.1, 0.2, 0.5, 1.0, 2.0, 3.0, 4.0, 6.0);

    static Ruler of(Moment moment, Box track, View view) {
        Camera camera = view.timeline();
        History history = moment.history();
        Axis axis = history.axis();
        double cursor = axis.position(moment.time());
        double total = Math.max(axis.position(history.end()), cursor);
        // Round spans, so that the scale changes seldom while a race is live.
        double whole = axis.inSeconds()
                ? SPANS.stream()
                        .filter(span -> span * (1 - TAIL / track.width()) >= Math.max(total, history.crowdSeconds()))
                        .findFirst()
                        .orElse(SPANS.get(SPANS.size() - 1))
                : Math.min(
                        Math.max(5, total) * track.width() / Math.max(1, track.width() - TAIL),
                        track.width() / NARROWEST_STEP);
        double tail = whole / camera.zoom() * Math.min(0.5, TAIL / track.width());
        double end = Math.max(whole, total + tail);
        double span = Math.min(whole / camera.zoom(), end);
        double follow = Math.max(0, Math.min(cursor + tail - span, end - span));
        if (history.round().began() && moment.count(Count.FANS_BUSY) == 0) {
            // The doors may stay open long after the rush, which would then scroll out of view.
            Series<Integer> busy = history.counts(Count.FANS_BUSY);
            int ended = busy.countAt(moment.time());
            follow = ended == 0
                    ? follow
                    : Math.max(0, Math.min(follow, axis.position(busy.time(ended - 1)) + 2 * tail - span));
        }
        Series<SeatLog.Change> selected = history.seat(view.seat()).changes();
        int changes = selected.countAt(moment.time());
        if (axis.inSeconds() && changes > 0 && view.you().isEmpty()) {
            // Scroll back so that the selected seat's last change is in view.
            follow = Math.max(0, Math.min(follow, axis.position(selected.time(changes - 1)) - span / 2));
        }
        double from = Math.max(0, Math.min(follow + camera.x() * whole, end - span));
        return new Ruler(axis, track, from, from + span, (from - follow) / whole);
    }

    double xOf(double position) {
        return track.x() + (position - from) / (to - from) * track.width();
    }

    double x(long time) {
        return xOf(axis.position(time));
    }

    boolean shows(long time) {
        double position = axis.position(time);
        return position >= from && position <= to;
    }

    /** The visible part of an interval, at least 2 units wide. */
    Optional<Box> bar(long start, long end, Box band) {
        double left = Math.max(track.x(), x(start));
        double right = Math.min(track.right(), x(end));
        return right < left
                ? Optional.empty()
                : Optional.of(new Box(left, band.y(), Math.max(2, right - left - 1.5), band.height()));
    }

    /** The same for an interval that goes on at the cursor. It reaches past the cursor, or one that has just begun would not show. */
    Optional<Box> openBar(long start, long cursor, Box band) {
        return bar(start, cursor, band)
                .map(bar -> new Box(
                        bar.x(),
                        bar.y(),
                        Math.max(bar.width(), Math.min(x(cursor) + TAIL, track.right()) - bar.x()),
                        bar.height()));
    }

    /** The width of one step, or of one second. */
    double stepWidth() {
        return track.width() / (to - from);
    }

    long startTime() {
        return from == 0 ? 0 : axis.time(from);
    }

    long endTime() {
        return axis.time(to);
    }
}
