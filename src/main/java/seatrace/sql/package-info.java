/**
 * Reads off the text of an SQL statement, a setup or a Redis command what it does. This gives labels and hints, and never facts
 * about a lock.
 */
package seatrace.sql;
