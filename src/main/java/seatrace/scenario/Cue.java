package seatrace.scenario;

import java.time.Duration;
import java.time.LocalTime;
import java.util.List;
import seatrace.trace.Fault;
import seatrace.trace.Focus;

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

    /** An entry that is addressed to the room, and changes nothing in the race. */
    sealed interface ForRoom extends Cue {}

    /** Words alone, as a step of their own. */
    record Say(String words) implements ForRoom {}

    /** It is no step, and holds from the next one. */
    record FocusOn(Focus focus) implements ForRoom {}

    /** A question, as a step of its own. It may have no choices. */
    record Ask(String question, List<Choice> choices) implements ForRoom {}

    /** It is right if all its conditions hold at the end of the race. */
    record Choice(String label, List<Expectation> conditions) {}
}
