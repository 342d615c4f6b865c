/** The help that F1 opens, and the way to it from a term anywhere in the window. */
package seatrace.ui.help;
