/** The log of a race: its events and the values in them. Their names are the recording format. */
package seatrace.trace;
