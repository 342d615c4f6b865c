/** Draws what the fans are doing: a card with each fan's SQL, and charts for a crowd. */
package seatrace.draw.fans;
