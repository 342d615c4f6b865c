package seatrace.engine;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A committed change to one row, as column names and their texts. An insert has no {@code before}, a delete no {@code after}.
 *
 * @param writer the program that made it; empty for our own fans
 */
public record RowChange(
        String table, Map<String, @Nullable String> before, Map<String, @Nullable String> after, String writer) {}
