package seatrace.scenario;

import java.util.List;

/**
 * A lesson that can be won.
 *
 * @param win what must hold at the end: of the learner's own order, or of every order of the repaired script
 * @param cases the other races that a repair must get right
 */
public record Challenge(
        Role role, String goal, List<Expectation> win, List<Case> cases, List<String> hints, String closing) {
    /**
     * Another race for the repaired script, which one that only fits the challenge's own fans gets wrong.
     *
     * @param when what sets it apart, in words that follow "when"
     * @param win what must hold after each order in which no hold runs out
     */
    public record Case(String when, Scenario scenario, List<Expectation> win) {}

    /** What the learner is in charge of. */
    public enum Role {
        SCHEDULE,
        REPAIR
    }
}
