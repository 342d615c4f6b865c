/** A proxy on loopback that passes PostgreSQL's wire protocol on, reads the statements in it, and can hold one back. */
package seatrace.engine.proxy;
