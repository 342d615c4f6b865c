/** Many races at once: the explorer, comparisons and the contention sweep. */
package seatrace.lab;
