/** The panels that drop down from the top bar: lessons, crowd, servers and export. */
package seatrace.ui.popups;
