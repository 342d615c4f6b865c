/** A race and a lesson as validated records: who runs which script, in which order, and how it is judged. */
package seatrace.scenario;
