/** The list of a talk's parts, beside the picture. */
package seatrace.ui.talk;
