package seatrace.scenario;

import java.time.Duration;
import java.util.List;

/**
 * Fans who arrive at random times within {@code over} and drive themselves.
 *
 * @param seats the seats wanted when {@code taste} is {@code LISTED}
 * @param walkAway the share who leave at an {@code \await}, from 0 to 1
 */
public record Crowd(
        int size, Duration over, Taste taste, List<String> seats, Script script, long seed, double walkAway) {
    public static final int MAX_SIZE = 100_000;

    public Crowd running(Script other) {
        return new Crowd(size, over, taste, seats, other, seed, walkAway);
    }

    /** Which seats are popular. */
    public enum Taste {
        ANY,
        FRONT,
        LISTED
    }
}
