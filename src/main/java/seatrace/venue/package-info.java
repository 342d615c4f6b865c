/** Seats and their geometry, and the readers of seat plans. */
package seatrace.venue;
