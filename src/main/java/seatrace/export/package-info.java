/** Writes drawings to PNG, SVG, GIF, PowerPoint, PDF and HTML files, and results to CSV. It needs no display. */
package seatrace.export;
