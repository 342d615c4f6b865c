/** A slide's one large picture, which the kind of step chooses, and its one statement. */
@NullMarked
package seatrace.draw.step;

import org.jspecify.annotations.NullMarked;
