package seatrace.trace.history;

import seatrace.trace.Event;
import seatrace.trace.Series;

/** How fast a race plays, in the window and in a film: named fans glide from step to step, and a crowd takes its real time. */
public final class Pace {
    /** How long the cursor takes from one step to the next. Whatever moves on the stage moves in that time. */
    public static final double GLIDE_SECONDS = 0.5;

    private Pace() {}

    /** Where a crowd is {@code seconds} later. The idle time between the opening and its release is skipped. */
    public static long inRealTime(History history, long time, double seconds) {
        return Math.max(time, history.axis().afterElapsed(0)) + Math.round(seconds * 1e6);
    }

    /** Towards the next step, evenly in the trace's time, and no further. A step of words alone comes at once. */
    public static long glided(History history, long time, double seconds) {
        Series<Event.Beat> beats = history.beats();
        int next = beats.countAt(time);
        if (next == beats.size()) {
            return time;
        }
        Event.Beat.Kind kind = beats.get(next).kind();
        return next == 0 || history.isAside(next) || kind == Event.Beat.Kind.CLOSING
                ? beats.time(next)
                : Math.min(beats.time(next), time + stride(beats.time(next) - beats.time(next - 1), seconds));
    }

    /** The part of a glide's {@code span} that passes in {@code seconds}. */
    public static long stride(long span, double seconds) {
        return (long) Math.ceil(span * seconds / GLIDE_SECONDS);
    }
}
