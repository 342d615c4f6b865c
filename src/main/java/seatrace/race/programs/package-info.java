/** Real programs as fans: whose each statement is, and when a program begins and ends. */
package seatrace.race.programs;
