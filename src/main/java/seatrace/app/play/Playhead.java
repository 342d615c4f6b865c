package seatrace.app.play;

import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import seatrace.app.store.Preferences;
import seatrace.trace.Event;
import seatrace.trace.Series;
import seatrace.trace.history.Axis;
import seatrace.trace.history.Highlight;
import seatrace.trace.history.History;
import seatrace.trace.history.Moment;

/** The one time cursor that drives every pane. */
public final class Playhead {
    private static final double GLIDE_SECONDS = 0.22;

    public enum Motion {
        STILL,
        PLAYING,
        /** On its way to one step, which the race may not have reached yet. */
        STEPPING,
        /** At the live edge. */
        FOLLOWING,
        /** Stays on the last step while a director adds more. */
        TO_THE_END
    }

    private final History history;
    private final Supplier<Preferences.Playback> settings;
    private Motion motion = Motion.STILL;
    private long time;
    private int target;
    private double dwell;
    private double speed = 1;

    /** Where the last frame left the cursor, if that was at rest on the last step of a live race; otherwise -1. */
    private long restedAtEnd = -1;

    Playhead(History history, Supplier<Preferences.Playback> settings) {
        this.history = history;
        this.settings = settings;
        time = history.start();
    }

    public Moment moment() {
        return history.at(time);
    }

    public Motion motion() {
        return motion;
    }

    void setSpeed(double factor) {
        speed = factor;
        motion = motion == Motion.FOLLOWING && factor < 1 && history.axis().inSeconds() ? Motion.PLAYING : motion;
    }

    public boolean isOnLastStep() {
        return history.beats().countAt(time) == history.beats().size();
    }

    public void seek(long to) {
        time = Math.max(history.start(), Math.min(to, history.end()));
        pause();
    }

    void pause() {
        motion = Motion.STILL;
    }

    public void play() {
        motion = Motion.PLAYING;
        dwell = 0;
    }

    public void follow() {
        motion = Motion.FOLLOWING;
        time = Math.max(time, history.end());
    }

    void toTheEnd() {
        motion = Motion.TO_THE_END;
    }

    /** A second press during the animation finishes it at once, so that quick presses lose no step. */
    void stepForward() {
        if (motion == Motion.STEPPING && target < history.beats().size() && !history.lacksAnswer(target)) {
            time = history.beats().time(target);
            if (history.axis().inSeconds() || isOnLastStep()) {
                pause();
                return;
            }
        }
        target = history.beats().countAt(time);
        motion = Motion.STEPPING;
    }

    void stepBack() {
        Series<Event.Beat> beats = history.beats();
        int step = moment().step();
        boolean wellPast = beats.size() > 0
                && (motion == Motion.STEPPING
                        || (history.axis().inSeconds() && !isOnLastStep() && time > beats.time(step)));
        seek(beats.size() == 0 ? 0 : beats.time(wellPast ? step : Math.max(0, step - 1)));
    }

    /** Jumps to the next highlight of these kinds, and returns whether there was one. */
    boolean jump(Set<Highlight.Kind> kinds) {
        OptionalLong next = history.nextHighlight(time, kinds);
        next.ifPresent(this::seek);
        return next.isPresent();
    }

    /** Moves on by {@code seconds} of real time, no further than {@code edge}. {@code growing} is whether a director is at work. */
    void tick(double seconds, long edge, boolean growing, boolean live) {
        // After the story is over, anyone may still change a row or take a lock from a session of their own.
        if (motion == Motion.STILL && time == restedAtEnd && live && !growing) {
            time = Math.max(time, edge);
        }
        move(seconds, edge, growing, live);
        restedAtEnd = motion == Motion.STILL && live && !growing && isAtEnd() ? time : -1;
    }

    /** A crowd's last step can be long, and a cursor that was put in the middle of it stays there. */
    private boolean isAtEnd() {
        Event.Beat.Kind kind = moment().beat().kind();
        return isOnLastStep()
                && (!history.axis().inSeconds()
                        || time >= history.end()
                        || kind == Event.Beat.Kind.VERDICT
                        || kind == Event.Beat.Kind.CLOSING);
    }

    private void move(double seconds, long edge, boolean growing, boolean live) {
        Series<Event.Beat> beats = history.beats();
        int next = beats.countAt(time);
        if (motion == Motion.TO_THE_END) {
            time = history.end();
            motion = growing ? motion : Motion.STILL;
        } else if (growing && motion != Motion.FOLLOWING && history.lacksAnswer(next)) {
            // The question stays up until the end of the race has answered it.
            dwell -= seconds * speed;
        } else if (motion == Motion.STEPPING) {
            long goal =
                    target < beats.size() ? beats.time(target) : history.axis().inSeconds() ? edge : time;
            time = Math.min(goal, advanced(seconds, edge));
            if (time == goal && (target < beats.size() || !growing)) {
                pause();
            }
        } else if (motion != Motion.STILL && dwell > 0) {
            dwell -= seconds * speed;
        } else if (motion != Motion.STILL) {
            long to = Math.max(time, motion == Motion.FOLLOWING ? edge : advanced(seconds, edge));
            long stop = history.nextHighlight(time, settings.get().stopAt()).orElse(Long.MAX_VALUE);
            for (int i = next; i < beats.size() && beats.time(i) <= Math.min(to, stop); i++) {
                boolean amongSteps = motion == Motion.PLAYING && !history.axis().inSeconds();
                if (amongSteps || beats.get(i).kind() == Event.Beat.Kind.VERDICT) {
                    to = beats.time(i);
                    dwell = beats.get(i).readingTime().toMillis() / 1000.0;
                }
            }
            arrive(to, stop, edge, growing, live);
        }
    }

    private void arrive(long to, long stop, long edge, boolean growing, boolean live) {
        time = Math.min(to, stop);
        if (time == stop) {
            dwell = 0;
            // The step whose caption describes the highlight may come slightly later.
            target = history.beats().countAt(stop - 1);
            motion = history.axis().inSeconds() ? Motion.STILL : Motion.STEPPING;
        } else if (time >= edge && dwell <= 0 && (!growing || (history.axis().inSeconds() && speed >= 1))) {
            motion = live ? Motion.FOLLOWING : Motion.STILL;
        }
    }

    private long advanced(double seconds, long edge) {
        Axis axis = history.axis();
        if (axis.inSeconds()) {
            // Skip the idle time between the opening and the crowd's release.
            return Math.min(edge, Math.max(time, axis.afterElapsed(0)) + Math.round(seconds * speed * 1e6));
        }
        Series<Event.Beat> beats = history.beats();
        int next = beats.countAt(time);
        if (next == beats.size() || next == 0) {
            return time;
        }
        double from = axis.position(beats.time(next - 1));
        double to = axis.position(beats.time(next));
        double position = axis.position(time) + (to - from) * seconds * speed / GLIDE_SECONDS;
        return settings.get().reducedMotion() || position >= to
                ? beats.time(next)
                : Math.max(time + 1, axis.time(position));
    }
}
