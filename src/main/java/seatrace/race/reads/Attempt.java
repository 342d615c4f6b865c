package seatrace.race.reads;

/**
 * A fan's go at its script, from the top to its end or to a retry. It is a fan's latest attempt that has a place in the order.
 *
 * @param span from its first statement to its end
 * @param gaveUp whether it ended short of the end of its script, or was retried
 */
record Attempt(int id, String fan, Span span, boolean gaveUp) {
    Attempt ended(long tick, boolean early) {
        return new Attempt(id, fan, new Span(span.sent(), tick), early);
    }
}
