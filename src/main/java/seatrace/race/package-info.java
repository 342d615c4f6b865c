/** A race as the rest of the program sees it: open one, have a {@code Director} play it or step it by hand, and read its outcome. */
package seatrace.race;
