/** The commands of the command line. */
package seatrace.cli;
