package seatrace.lab.explore;

import java.util.Locale;

/** The explorer's answer about a whole scenario. */
public enum Verdict {
    /** An order went wrong, and it can be replayed. */
    FAILS,
    /** Every order was covered, inside statements too, and every value that repeats was compared. */
    PASSES,
    /** Nothing failed, but something was not covered. */
    PARTIAL,
    /** The search ended before it could judge any order in which fans overlap. */
    INCONCLUSIVE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
