package seatrace.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import seatrace.io.SourceLine;

/**
 * Splits SQL into statements, as a server's own client does. It refuses nothing: a quote that is never closed runs to
 * the end, and the server says what is wrong with it.
 */
abstract sealed class StatementSplitter permits PostgresSplitter, MysqlSplitter {
    private final String text;
    private final List<SetupStatement> statements = new ArrayList<>();
    private final StringBuilder code = new StringBuilder();
    private int at;
    private int start = -1;
    private int end;
    private SourceLine here;
    private SourceLine startPlace;

    StatementSplitter(String source, SourceLine place) {
        text = source.replace("\r\n", "\n").replace('\r', '\n');
        here = place;
        startPlace = place;
    }

    final List<SetupStatement> split() {
        while (at < text.length()) {
            if (Character.isWhitespace(peek())) {
                skip(1);
            } else {
                readToken();
            }
        }
        endStatement(null);
        return List.copyOf(statements);
    }

    /** Moves on by at least one character. */
    abstract void readToken();

    final char peek() {
        return text.charAt(at);
    }

    final boolean sees(String next) {
        return text.startsWith(next, at);
    }

    /** The text that comes next if it fits {@code pattern}, or else nothing. */
    final String ahead(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(at, text.length());
        return matcher.lookingAt() ? matcher.group() : "";
    }

    /** How far it is to the end of the first {@code closing} that lies at least {@code from} ahead, or of the text. */
    final int lengthThrough(String closing, int from) {
        int found = text.indexOf(closing, at + from);
        return (found < 0 ? text.length() : found + closing.length()) - at;
    }

    /** The length of the quoted text that begins here. */
    final int quoteLength(boolean backslashEscapes) {
        char quote = peek();
        int i = at + 1;
        while (i < text.length()) {
            char c = text.charAt(i);
            boolean doubled = c == quote && i + 1 < text.length() && text.charAt(i + 1) == quote;
            if (c == quote && !doubled) {
                return i + 1 - at;
            }
            i += doubled || (backslashEscapes && c == '\\') ? 2 : 1;
        }
        return text.length() - at;
    }

    /** Passes a block comment. One that is never closed is kept, or it would silently swallow the rest. */
    final void skipComment(boolean nests) {
        int depth = 1;
        int i = at + 2;
        while (i < text.length() && depth > 0) {
            int change = text.startsWith("*/", i) ? -1 : nests && text.startsWith("/*", i) ? 1 : 0;
            depth += change;
            i += change == 0 ? 1 : 2;
        }
        if (depth == 0) {
            skip(i - at);
        } else {
            keep(i - at);
        }
    }

    final boolean inStatement() {
        return start >= 0;
    }

    final boolean codeStartsWith(Pattern pattern) {
        return pattern.matcher(code).lookingAt();
    }

    final boolean atEnd() {
        return at == text.length();
    }

    /** Passes text that does not begin or lengthen a statement, and returns it. */
    final String skip(int length) {
        space();
        return take(length);
    }

    final void keep(int length) {
        keep(length, text.substring(at, at + length));
    }

    /** Passes text of the statement, which reads as {@code asCode}. */
    final void keep(int length, String asCode) {
        if (start < 0) {
            start = at;
            startPlace = here;
        }
        take(length);
        end = at;
        if (asCode.isEmpty()) {
            space();
        }
        code.append(asCode.replace('\n', ' '));
    }

    final void endStatement(@Nullable String rows) {
        String words = code.toString().strip();
        if (!words.isEmpty()) {
            statements.add(
                    new SetupStatement(text.substring(start, end), words, rows, startPlace, SqlSummary.of(words)));
        }
        start = -1;
        code.setLength(0);
    }

    private void space() {
        if (!code.isEmpty() && code.charAt(code.length() - 1) != ' ') {
            code.append(' ');
        }
    }

    private String take(int length) {
        String taken = text.substring(at, at + length);
        at += length;
        here = here.down((int) taken.chars().filter(c -> c == '\n').count());
        return taken;
    }
}
