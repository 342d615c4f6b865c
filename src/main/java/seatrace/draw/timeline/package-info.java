/** Draws the timeline: the locks, versions and holds of the contested rows, and what fans did, up to a fixed line for now. */
package seatrace.draw.timeline;
