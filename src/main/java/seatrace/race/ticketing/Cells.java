package seatrace.race.ticketing;

import static java.util.Objects.requireNonNullElse;

import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the ticket tables' columns. A script may have altered a table, so nothing here may fail. */
final class Cells {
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
            return OffsetDateTime.parse(timestamp).toInstant().toEpochMilli();
        } catch (DateTimeParseException e) {
            // Infinity, or a year that Java writes differently: long ago, or never.
            return timestamp.startsWith("-") || timestamp.endsWith("BC") ? Long.valueOf(0) : null;
        }
    }
}
