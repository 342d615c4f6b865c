/** The JavaFX window: its frame, the area that holds the panes, the mouse and the keyboard. */
package seatrace.ui;
