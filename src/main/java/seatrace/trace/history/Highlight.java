package seatrace.trace.history;

/** A moment worth jumping to. {@code subject} is the fan or the seat concerned. */
public record Highlight(Kind kind, String subject) {
    /** {@code DEADLOCK} is a cycle seen standing, or a victim whose cycle was over before we looked. */
    public enum Kind {
        WAIT,
        DEADLOCK,
        EXPIRY,
        DOUBLE_SALE
    }
}
