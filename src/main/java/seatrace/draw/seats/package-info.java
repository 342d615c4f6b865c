/** Draws what is for sale: the seat map, the ticket counter, and the copies in Redis and on a replica. */
package seatrace.draw.seats;
