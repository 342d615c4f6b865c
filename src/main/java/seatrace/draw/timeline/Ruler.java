package seatrace.draw.timeline;

import java.util.List;
import java.util.Optional;
import seatrace.draw.paint.Box;
import seatrace.draw.pane.Camera;
import seatrace.draw.pane.View;
import seatrace.trace.Series;
import seatrace.trace.history.Axis;
import seatrace.trace.history.History;
import seatrace.trace.history.Moment;
import seatrace.trace.history.SeatLog;

/** The stretch of the axis that the timeline shows, and where a time falls in it. {@code pan} is the camera's, within bounds. */
record Ruler(Axis axis, Box track, double from, double to, double pan) {
    private static final double NARROWEST_STEP = 37;
    private static final List<Double> SPANS = List.of(0.1, 0.2, 0.5, 1.0, 2.0, 3.0, 6.0);

    static Ruler of(Moment moment, Box track, View view) {
        Camera camera = view.timeline();
        History history = moment.history();
        Axis axis = history.axis();
        double cursor = axis.position(moment.time());
        double total = Math.max(axis.position(history.end()), cursor);
        // Round spans, so that the scale changes seldom while a race is live.
        double whole = axis.inSeconds()
                ? SPANS.stream()
                        .filter(span -> span >= Math.max(total, history.crowdSeconds()))
                        .findFirst()
                        .orElse(SPANS.get(SPANS.size() - 1))
                : Math.min(Math.max(5, total + 0.15), track.width() / NARROWEST_STEP);
        double end = Math.max(whole, total + whole / camera.zoom() * 0.03);
        double span = Math.min(whole / camera.zoom(), end);
        double follow = Math.max(0, Math.min(cursor - span * 0.85, end - span));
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
    Optional<Box> bar(long start, long end, double y, double height) {
        double left = Math.max(track.x(), x(start));
        double right = Math.min(track.right(), x(end));
        return right < left ? Optional.empty() : Optional.of(new Box(left, y, Math.max(2, right - left - 1), height));
    }

    long startTime() {
        return from == 0 ? 0 : axis.time(from);
    }

    long endTime() {
        return axis.time(to);
    }
}
