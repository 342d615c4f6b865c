/** Puts a race into words: a caption for each step, and the verdict. */
package seatrace.race.story;
