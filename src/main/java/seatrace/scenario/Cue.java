package seatrace.scenario;

import java.time.Duration;
import java.time.LocalTime;
import seatrace.trace.Fault;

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

    record InjectFault(Fault fault) implements Cue {}

    record SetClock(LocalTime time) implements Cue {}

    record MoveClock(Duration by) implements Cue {}

    /** A question for the room, as a step of its own. */
    record Ask(String question) implements Cue {}
}
