/** Draws the buyers on the seats or rows, and what stands around them: totals, the pool, the script and the statement. */
package seatrace.draw.stage;
