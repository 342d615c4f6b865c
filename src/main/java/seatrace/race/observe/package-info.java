/** Asks the server what is committed, who holds which lock and who waits for whom, and writes the answers into the trace. */
package seatrace.race.observe;
