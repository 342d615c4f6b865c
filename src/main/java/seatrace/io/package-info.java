/** Files, threads, places in a source file, and the words that messages share. */
package seatrace.io;
