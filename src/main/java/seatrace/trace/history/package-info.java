/** A trace indexed by time. A {@code Moment} answers any question about one instant, and replays nothing. */
package seatrace.trace.history;
