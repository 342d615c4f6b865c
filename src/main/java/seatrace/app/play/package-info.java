/**
 * The open lesson and its run: the time cursor, the transport, and playing a fan by hand. A click becomes a
 * statement in {@code ManualPlay}.
 */
package seatrace.app.play;
