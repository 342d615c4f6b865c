package seatrace.trace;

/** A lock that is held. {@code target} is a seat's id, or words such as "events 1" or "table seats". */
public record Lock(String target, String holder, String mode, boolean inferred) {}
