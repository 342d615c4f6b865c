package seatrace.trace;

import seatrace.sql.StatementKind;

/**
 * One line of a script as a card shows it.
 *
 * @param verb its one-word name on the timeline
 * @param statement what its main statement does; {@code OTHER} for a line that is no SQL
 */
public record ScriptLine(Kind kind, String text, String verb, StatementKind statement) {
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
