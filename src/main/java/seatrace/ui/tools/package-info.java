/** A controller for each tool, and the drawer that holds the open one. */
package seatrace.ui.tools;
