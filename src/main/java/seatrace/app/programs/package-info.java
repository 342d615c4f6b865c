/** The window's way in for psql and other programs. */
package seatrace.app.programs;
