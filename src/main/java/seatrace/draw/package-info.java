/** Draws races through a Painter, with no JavaFX, so that the window and every export show the same picture. */
package seatrace.draw;
