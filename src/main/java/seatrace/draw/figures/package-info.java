/** Draws the results of many races (comparisons, sweeps and explored orders), and the app's icon. */
package seatrace.draw.figures;
