/** The script language: SQL with variables, and backslash commands. */
package seatrace.scenario.script;
