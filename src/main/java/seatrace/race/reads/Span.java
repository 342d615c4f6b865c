package seatrace.race.reads;

/** When a statement was sent and answered, counted in the journal's ticks. */
record Span(long sent, long answered) {
    static final Span NOT_YET = new Span(Long.MAX_VALUE, Long.MAX_VALUE);

    boolean isBefore(Span other) {
        return answered < other.sent;
    }

    boolean overlaps(Span other) {
        return !isBefore(other) && !other.isBefore(this);
    }
}
