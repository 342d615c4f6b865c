/**
 * Reads off the text of an SQL statement, a setup or a Redis command what it does. All SQL goes through one lexer. A
 * summary says whether it is complete, and never gives facts about a lock.
 */
package seatrace.sql;
