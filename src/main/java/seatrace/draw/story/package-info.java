/** Draws why a race came out as it did: the story of its steps, and what each fan believes. */
package seatrace.draw.story;
