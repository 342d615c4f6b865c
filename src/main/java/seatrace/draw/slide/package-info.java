/** Lays the panes out as a window or a slide, and draws the data pane, caption, verdict and title line. */
package seatrace.draw.slide;
