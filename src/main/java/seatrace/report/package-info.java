/** The lab's results as figures, and the benchmark. */
package seatrace.report;
