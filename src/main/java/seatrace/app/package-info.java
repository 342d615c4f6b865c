/** The window's root model and what the user is looking at. Nothing under here uses JavaFX. */
package seatrace.app;
