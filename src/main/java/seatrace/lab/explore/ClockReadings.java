package seatrace.lab.explore;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The times in a column that is filled from a clock. Two are alike if they are equal, or about as far from the start of their
 * runs. So "now" in one run is "now" in another, and "30 days from now" is still not "60 days from now".
 */
final class ClockReadings {
    static final int LEEWAY_SECONDS = 5;

    /** A date and time, a time of day, or seconds, milliseconds or microseconds since 1970. */
    static final Pattern TIME = Pattern.compile(
            "(?:(?:(\\d{4}-\\d\\d-\\d\\d)[ T])?(\\d\\d:\\d\\d:\\d\\d)(?:\\.\\d+)?(?:Z|[+-]\\d\\d(?::?\\d\\d)?)?"
                    + "|((?:1[6-9]|2\\d)\\d{8})(?:\\d{3}){0,2}(?:\\.\\d+)?)(?![\\w-])");

    /** It lies from {@code least} to {@code most} seconds after the moment at which it was written. */
    private record Reading(String text, double least, double most) {}

    private final Map<String, String> alike = new HashMap<>();
    private final List<Reading> readings = new ArrayList<>();

    /** The first time seen that is like this one. Any other text is returned as it is. */
    String firstLike(String text, Played run) {
        String known = alike.get(text);
        OptionalDouble seconds = known == null ? seconds(text) : OptionalDouble.empty();
        if (seconds.isEmpty()) {
            return known == null ? text : known;
        }
        Reading own = new Reading(
                text, seconds.getAsDouble() - run.endedMillis() / 1e3, seconds.getAsDouble() - run.beganMillis() / 1e3);
        Reading first = readings.stream()
                .filter(other ->
                        other.least() - LEEWAY_SECONDS <= own.most() && own.least() <= other.most() + LEEWAY_SECONDS)
                .findFirst()
                .orElse(own);
        if (first.equals(own)) {
            readings.add(own);
        }
        alike.put(text, first.text());
        return first.text();
    }

    /** The zone is left aside, as it is the same in every run. */
    private static OptionalDouble seconds(String text) {
        Matcher time = TIME.matcher(text);
        if (!time.matches()) {
            return OptionalDouble.empty();
        }
        try {
            return OptionalDouble.of(
                    time.group(3) != null
                            ? Double.parseDouble(time.group(3))
                            : LocalTime.parse(time.group(2)).toSecondOfDay()
                                    + (time.group(1) == null
                                            ? 0
                                            : 86_400.0
                                                    * LocalDate.parse(time.group(1))
                                                            .toEpochDay()));
        } catch (DateTimeException e) {
            return OptionalDouble.empty();
        }
    }
}
