package seatrace.scenario;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import seatrace.scenario.script.Script;

/**
 * Fans who arrive at random times within {@code over} and drive themselves.
 *
 * @param seats the seats wanted when {@code taste} is {@code LISTED}
 */
public record Crowd(int size, Duration over, Taste taste, List<String> seats, Script script, long seed, Manner manner) {
    public static final int MAX_SIZE = 1_000_000;

    public Crowd running(Script other) {
        return new Crowd(size, over, taste, seats, other, seed, manner);
    }

    public Crowd sized(int newSize, Duration newOver) {
        return new Crowd(newSize, newOver, taste, seats, script, seed, manner);
    }

    /** Which seats are popular. */
    public enum Taste {
        ANY,
        FRONT,
        LISTED
    }

    /**
     * How the crowd goes about it.
     *
     * @param walkAway the share who leave at an {@code \await}, from 0 to 1
     * @param admit how many a waiting room lets in a second; 0 for no waiting room
     * @param worker what one more party runs from the start, beside the fans
     */
    public record Manner(
            double walkAway, Pace pace, int admit, @Nullable Script worker) {
        public static final Manner USUAL = new Manner(0.25, Pace.BACKOFF, 0, null);
    }

    /** When a fan goes on. */
    public enum Pace {
        /** At once, but after a random pause on a retry. */
        BACKOFF,
        EAGER,
        /** When all the others have made their move. A transaction is one move. */
        LOCK_STEP
    }
}
