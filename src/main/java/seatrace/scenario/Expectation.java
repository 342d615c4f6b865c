package seatrace.scenario;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import seatrace.io.SourceLine;

/** A range for one figure of a run's outcome; {@code field} is a name, or a path such as {@code errors.40001}. */
public record Expectation(String field, double min, double max, SourceLine place) {
    /** The figures that every run has. */
    public static final List<String> COUNTS = List.of(
            "fans",
            "tickets",
            "oversold",
            "retries",
            "waits",
            "deadlocks",
            "attempts",
            "most-attempts",
            "writes",
            "busiest-second",
            "expiries",
            "stalled",
            "contested-seats",
            "seconds",
            "sales-a-second");

    /** The figures that are counted by key; the bare name stands for their sum. */
    public static final List<String> TALLIES = List.of("violations", "mishaps", "errors", "effects", "statuses");

    public static final List<String> MISHAPS = List.of("half-pair", "paid-no-seat", "false-sell-out", "other-seat");

    /** What to tell the user when {@code actual} is out of range, without its place in the file. */
    public Optional<String> miss(double actual) {
        if (actual >= min && actual <= max) {
            return Optional.empty();
        }
        String wanted = min == max
                ? plain(min)
                : Double.isInfinite(max)
                        ? "at least " + plain(min)
                        : Double.isInfinite(min) ? "at most " + plain(max) : plain(min) + " to " + plain(max);
        return Optional.of("expected " + field + " to be " + wanted + ", but it is " + plain(actual));
    }

    /** A figure as messages write it. */
    public static String plain(double number) {
        return Double.isNaN(number)
                ? "no number"
                : BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
