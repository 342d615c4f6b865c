package seatrace.trace;

/** One line of a script as a card shows it; {@code verb} is its one-word name on the timeline. */
public record ScriptLine(Kind kind, String text, String verb) {
    /** {@code CONTROL} lines are not steps; at a {@code PROMPT} a person types the next one. */
    public enum Kind {
        SQL,
        REDIS,
        SLEEP,
        AWAIT,
        PROMPT,
        CONTROL
    }
}
