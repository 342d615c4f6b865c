package seatrace.engine;

import seatrace.io.BadInputException;
import seatrace.io.Heap;
import seatrace.io.Words;

/** How many changed or locked rows one look at the server takes in. Each is kept in several forms, so it follows the heap. */
public final class RowLimit {
    public static final int AT_ONCE = Heap.roomFor(8000);

    private RowLimit() {}

    /** {@code changes} may have been cut off at one more than the limit. */
    public static void require(int changes) {
        if (changes > AT_ONCE) {
            throw new BadInputException(
                    "more than " + Words.count(AT_ONCE, "row")
                            + " changed at once, which is all that this heap has room for; give Java more with -Xmx, or leave the table out of 'show'");
        }
    }
}
