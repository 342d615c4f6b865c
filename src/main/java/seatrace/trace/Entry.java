package seatrace.trace;

/** An event with its real time ({@code at}, microseconds into the trace) and scenario clock (epoch milliseconds). */
public record Entry(long at, long clock, Event event) {}
