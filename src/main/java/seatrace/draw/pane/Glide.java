package seatrace.draw.pane;

import java.util.Optional;
import seatrace.trace.Event;
import seatrace.trace.Series;
import seatrace.trace.history.History;
import seatrace.trace.history.Moment;

/** A cursor on its way between two steps of named fans. {@code share} runs from 0 to 1, starting and stopping gently. */
public record Glide(Moment from, Moment to, double share) {

    /** Empty on a step, after the last one, and where motion is turned off. */
    public static Optional<Glide> of(Moment moment, View view) {
        History history = moment.history();
        Series<Event.Beat> beats = history.beats();
        int next = beats.countAt(moment.time());
        if (view.reducedMotion()
                || moment.cycle() != null
                || next == 0
                || next == beats.size()
                || moment.time() == beats.time(next - 1)) {
            return Optional.empty();
        }
        double share = history.axis().steps(moment.time()) - (next - 1);
        return Optional.of(new Glide(history.at(beats.time(next - 1)), history.at(beats.time(next)), eased(share)));
    }

    /** From 0 to 1 as {@code share} is, but starting and stopping gently. */
    public static double eased(double share) {
        double within = Math.max(0, Math.min(1, share));
        return within * within * (3 - 2 * within);
    }
}
