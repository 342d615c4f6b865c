/** Controls and file actions that several parts of the window share. */
package seatrace.ui.controls;
