/** Paints drawings on JavaFX canvases, repainting only the parts that changed. */
package seatrace.ui.canvas;
