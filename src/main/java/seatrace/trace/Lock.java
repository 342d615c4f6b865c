package seatrace.trace;

/** A lock that is held. {@code target} is a seat's id, or words such as "events 1" or "table seats". */
public record Lock(String target, String holder, String mode, boolean inferred) {
    /** How the targets of InnoDB's gap locks begin. A row follows the first, and a table the second. */
    public static final String GAP_BEFORE = "gap before ";

    public static final String GAP_AFTER = "gap at the end of ";
}
