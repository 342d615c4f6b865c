/** Reads and writes recordings, including those of earlier versions. */
package seatrace.trace.file;
