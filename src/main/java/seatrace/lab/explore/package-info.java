/** Runs the orders of a scenario's steps, and holds each against the rules and against running the fans one at a time. */
package seatrace.lab.explore;
