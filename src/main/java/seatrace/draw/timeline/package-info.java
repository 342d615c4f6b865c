/** Draws the timeline, with a lane for each fan and for each locked or changed row. */
package seatrace.draw.timeline;
