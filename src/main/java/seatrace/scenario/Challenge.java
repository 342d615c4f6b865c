package seatrace.scenario;

import java.util.List;

/**
 * A lesson that can be won.
 *
 * @param win what must hold at the end: of the learner's own order, or of every order of the repaired script
 */
public record Challenge(Role role, String goal, List<Expectation> win, List<String> hints, String closing) {
    /** What the learner is in charge of. */
    public enum Role {
        SCHEDULE,
        REPAIR
    }
}
