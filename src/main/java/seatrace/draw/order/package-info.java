/** Draws the order that reads and writes force on the fans, and its cycle. */
package seatrace.draw.order;
