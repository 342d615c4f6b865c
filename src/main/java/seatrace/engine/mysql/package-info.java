/** MySQL: the private server, a schema, and the probes that read its rows and locks. */
package seatrace.engine.mysql;
