package seatrace.venue;

/** A seat and its centre, in units of one seat's pitch. The stage is towards smaller {@code y}. */
public record Seat(String id, String row, double x, double y) {}
