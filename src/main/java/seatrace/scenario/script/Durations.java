package seatrace.scenario.script;

import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time as people type them: 200ms, 1.5s, 10m, 1 h. */
public final class Durations {
    public static final String HINT = "a duration such as 200ms, 2s or 10m, up to 24h";

    private static final Pattern FORM =
            Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?)\\s*(ms|s|sec|seconds?|m|min|minutes?|h|hours?)");

    private Durations() {}

    public static Optional<Duration> parse(String text) {
        if (text.strip().equals("0")) {
            return Optional.of(Duration.ZERO);
        }
        Matcher form = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!form.matches()) {
            return Optional.empty();
        }
        String unit = form.group(2);
        double nanos = unit.equals("ms") ? 1e6 : unit.startsWith("s") ? 1e9 : unit.startsWith("m") ? 60e9 : 3600e9;
        return Optional.of(Duration.ofNanos(Math.round(Double.parseDouble(form.group(1)) * nanos)))
                .filter(length -> length.compareTo(Duration.ofDays(1)) <= 0);
    }

    public static String format(Duration length) {
        long millis = length.toMillis();
        if (millis > 0 && millis % 60_000 == 0) {
            return millis / 60_000 + "m";
        }
        return millis % 1000 == 0 ? millis / 1000 + "s" : millis + "ms";
    }
}
