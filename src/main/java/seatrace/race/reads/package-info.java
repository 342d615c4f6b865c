/** Keeps what the named fans read and wrote, finds the reads that a commit made stale, and the order that all this forces. */
package seatrace.race.reads;
