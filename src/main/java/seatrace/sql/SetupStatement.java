package seatrace.sql;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import seatrace.io.SourceLine;

/**
 * One statement of a setup, or one backslash command of psql's.
 *
 * @param sql as it was written, from its first word up to its delimiter
 * @param code the same on one line and without comments, to tell what it is by; MySQL's strings are emptied
 * @param rows the lines that follow a {@code COPY … FROM stdin}, and null after any other statement
 */
public record SetupStatement(
        String sql, String code, @Nullable String rows, SourceLine place, SqlSummary summary) {
    /** Ignores letter case. */
    public static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }

    public boolean startsWith(Pattern start) {
        return start.matcher(code).lookingAt();
    }
}
