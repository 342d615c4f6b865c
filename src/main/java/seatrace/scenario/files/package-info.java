/** Reads and writes scenarios as YAML, and holds the catalogue of built-in lessons. */
package seatrace.scenario.files;
