/** The audience on its phones: who is in, what each phone is shown, and the few things that a phone may ask for. */
package seatrace.room;
