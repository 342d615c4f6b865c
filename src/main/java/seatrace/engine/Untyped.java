package seatrace.engine;

/** Text that the server gives whichever type its place in the statement calls for, as it does a quoted literal. */
public record Untyped(String text) {
    @Override
    public String toString() {
        return text;
    }
}
