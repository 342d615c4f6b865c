/** Going through a talk or the catalogue: where it stands, what is made ready ahead, and what the speaker sees. */
package seatrace.app.talk;
