package seatrace.race.ticketing;

import static java.util.Objects.requireNonNullElse;

import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the ticket tables' columns. A script may have altered a table, so nothing here may fail. */
final class Cells {
    /** As either server writes it. MySQL gives no offset, and our sessions there are in UTC. */
    private static final DateTimeFormatter TIMESTAMP = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .appendLiteral(' ')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .optionalStart()
            .appendOffset("+HH:mm:ss", "+00")
            .optionalEnd()
            .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
            .toFormatter(Locale.ROOT);

    private Cells() {}

    static long number(Map<String, @Nullable String> row, String column) {
        try {
            return Long.parseLong(requireNonNullElse(row.get(column), "0"));
        } catch (NumberFormatException e) {
            return 0;
        }
    }

    static @Nullable Long epochMillis(@Nullable String timestamp) {
        if (timestamp == null) {
            return null;
        }
        try {
            return OffsetDateTime.parse(timestamp, TIMESTAMP).toInstant().toEpochMilli();
        } catch (DateTimeParseException e) {
            // Infinity, or a year that Java writes differently: long ago, or never.
            return timestamp.startsWith("-") || timestamp.endsWith("BC") ? Long.valueOf(0) : null;
        }
    }
}
