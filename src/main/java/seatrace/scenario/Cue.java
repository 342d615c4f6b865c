package seatrace.scenario;

import java.time.Duration;
import java.time.LocalTime;
import java.util.Locale;

/** One entry of a scenario's order. */
public sealed interface Cue {
    /** What the director has a fan do. */
    enum Verb {
        /** Take one step. */
        STEP,
        /** Step to the end of the script. */
        FINISH,
        /** Nothing, until the server lets the fan's blocked statement return. */
        WAIT,
        /** Roll back and go. */
        LEAVE,
        /** Lose the connection. */
        CRASH
    }

    record ForFan(Verb verb, String fan) implements Cue {}

    /** A fault. {@code subject} is the fan, the key or the server. */
    record InjectFault(Kind kind, String subject) implements Cue {
        /** Named as a trace names them. */
        public enum Kind {
            FREEZE,
            WAKE,
            EXPIRE,
            KILL,
            FAIL_OVER,
            PAUSE,
            RESUME
        }

        public String key() {
            return kind.name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    record SetClock(LocalTime time) implements Cue {}

    record MoveClock(Duration by) implements Cue {}

    /** A question for the room, as a step of its own. */
    record Ask(String question) implements Cue {}
}
