/** Writes drawings to PNG, SVG, GIF and PowerPoint files, and results to CSV. It needs no display. */
package seatrace.export;
