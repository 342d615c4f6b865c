/** Shows scenes in the window. It paints their pixels itself, and only where they changed. */
package seatrace.ui.canvas;
