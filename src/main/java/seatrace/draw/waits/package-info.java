/** Draws lock waits: the wait-for graph and the lock table. */
package seatrace.draw.waits;
