/** Draws any table: as rows, as bars or as a queue. */
package seatrace.draw.tables;
