/** The speaker's side of the room: inviting it, its votes and its rounds. */
package seatrace.app.room;
