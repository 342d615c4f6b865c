package seatrace.sql;

import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;

/**
 * Cuts SQL into tokens where its server would. Everything that splits, binds or summarises SQL reads it through this. It
 * refuses nothing.
 */
public final class SqlLexer {
    private final String text;
    private final boolean mysql;
    private int at;
    private boolean inVersionedComment;
    /** PostgreSQL joins a string to the one before it, and so reads it with that one's escapes. */
    private boolean afterEscapeString;

    public SqlLexer(String text, Dialect dialect) {
        this.text = text;
        mysql = dialect == Dialect.MYSQL;
    }

    /** Passes any white space. */
    public boolean hasNext() {
        at = endOfRun(at, SqlLexer::isSpace);
        return at < text.length();
    }

    public int position() {
        return at;
    }

    /** Passes text that is not SQL, such as a client's own command. */
    public void moveTo(int position) {
        at = position;
    }

    /** Where the current line ends. */
    public int endOfLine() {
        return endOfRun(at, c -> c != '\n' && (mysql || c != '\r'));
    }

    /** Whether it is between MySQL's {@code /*!} and the end of that comment, whose code the server runs. */
    public boolean isInVersionedComment() {
        return inVersionedComment;
    }

    /** Only after {@link #hasNext} has said that there is one. */
    public SqlToken next() {
        boolean escapeString = !mysql && (sees("e'") || (afterEscapeString && sees("'")));
        SqlToken token = escapeString
                ? quoted(SqlToken.Type.STRING, sees("'") ? 0 : 1, true, Escapes::postgres)
                : mysql ? readMysql() : readPostgres();
        afterEscapeString = escapeString || (afterEscapeString && token.type() == SqlToken.Type.COMMENT);
        at = token.end();
        return token;
    }

    private SqlToken readPostgres() {
        if (sees("--")) {
            return upTo(endOfLine(), SqlToken.Type.COMMENT);
        }
        if (sees("/*")) {
            return blockComment(SqlToken.Type.COMMENT);
        }
        if (sees("'") || sees("\"")) {
            return quoted(
                    sees("'") ? SqlToken.Type.STRING : SqlToken.Type.QUOTED_NAME, 0, false, UnaryOperator.identity());
        }
        if (sees("u&'") || sees("u&\"")) {
            return quoted(sees("u&'") ? SqlToken.Type.STRING : SqlToken.Type.QUOTED_NAME, 2, false, Escapes::unicode);
        }
        return sees("$") ? afterDollar() : readShared();
    }

    private SqlToken readMysql() {
        if (sees("#") || (sees("--") && (charAt(at + 2) <= ' ' || isSpace(charAt(at + 2))))) {
            return upTo(endOfLine(), SqlToken.Type.COMMENT);
        }
        if (sees("/*!") && text.indexOf("*/", at + 3) >= 0) {
            inVersionedComment = true;
            return upTo(endOfRun(at + 3, SqlLexer::isDigit), SqlToken.Type.DIRECTIVE);
        }
        if (inVersionedComment && sees("*/")) {
            inVersionedComment = false;
            return upTo(at + 2, SqlToken.Type.DIRECTIVE);
        }
        if (sees("/*")) {
            return blockComment(sees("/*+") ? SqlToken.Type.DIRECTIVE : SqlToken.Type.COMMENT);
        }
        return sees("'") || sees("\"") ? quoted(SqlToken.Type.STRING, 0, true, Escapes::mysql) : readShared();
    }

    /** PostgreSQL has no backticks, but says so best when it gets the statement whole. */
    private SqlToken readShared() {
        if (sees("`")) {
            return quoted(SqlToken.Type.QUOTED_NAME, 0, false, UnaryOperator.identity());
        }
        if (sees(":")) {
            return afterColon();
        }
        int end = endOfRun(at, c -> isInName(c) || c == '$');
        return end == at
                ? upTo(at + 1, SqlToken.Type.SIGN)
                : new SqlToken(SqlToken.Type.WORD, text.substring(at, end).toLowerCase(Locale.ROOT), at, end);
    }

    private SqlToken afterColon() {
        boolean inQuotes = sees(":'");
        int from = at + (inQuotes ? 2 : 1);
        int to = endOfRun(from, c -> Character.isLetterOrDigit(c) || c == '_');
        if (to == from || isDigit(charAt(from)) || (inQuotes && charAt(to) != '\'')) {
            return upTo(at + (sees("::") ? 2 : 1), SqlToken.Type.SIGN);
        }
        return new SqlToken(SqlToken.Type.VARIABLE, text.substring(from, to), at, inQuotes ? to + 1 : to);
    }

    private SqlToken afterDollar() {
        if (isDigit(charAt(at + 1))) {
            int end = endOfRun(at + 1, SqlLexer::isDigit);
            return new SqlToken(SqlToken.Type.PARAMETER, text.substring(at + 1, end), at, end);
        }
        int last = endOfRun(at + 1, SqlLexer::isInName);
        if (charAt(last) != '$') {
            return upTo(at + 1, SqlToken.Type.SIGN);
        }
        String tag = text.substring(at, last + 1);
        int close = text.indexOf(tag, last + 1);
        return close < 0
                ? unclosed(tag)
                : new SqlToken(SqlToken.Type.BODY, text.substring(last + 1, close), at, close + tag.length());
    }

    /** {@code prefix} is how many letters come before the quote. */
    private SqlToken quoted(SqlToken.Type type, int prefix, boolean backslashes, UnaryOperator<String> unescape) {
        char quote = text.charAt(at + prefix);
        StringBuilder inside = new StringBuilder();
        for (int i = at + prefix + 1; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == quote && charAt(i + 1) != quote) {
                return new SqlToken(type, unescape.apply(inside.toString()), at, i + 1);
            }
            inside.append(c);
            if (c == quote) {
                i++;
            } else if (backslashes && c == '\\') {
                inside.append(charAt(++i));
            }
        }
        return unclosed(String.valueOf(quote));
    }

    /** Only PostgreSQL's comments nest. */
    private SqlToken blockComment(SqlToken.Type type) {
        int depth = 1;
        int i = at + 2;
        while (i < text.length() && depth > 0) {
            int change = text.startsWith("*/", i) ? -1 : !mysql && text.startsWith("/*", i) ? 1 : 0;
            depth += change;
            i += change == 0 ? 1 : 2;
        }
        return depth == 0 ? upTo(i, type) : unclosed("/*");
    }

    private SqlToken upTo(int end, SqlToken.Type type) {
        return new SqlToken(type, text.substring(at, end), at, end);
    }

    private SqlToken unclosed(String opening) {
        return new SqlToken(SqlToken.Type.UNCLOSED, opening, at, text.length());
    }

    private boolean sees(String next) {
        return text.regionMatches(true, at, next, 0, next.length());
    }

    private char charAt(int index) {
        return index < text.length() ? text.charAt(index) : '\0';
    }

    private int endOfRun(int from, IntPredicate goesOn) {
        int end = from;
        while (end < text.length() && goesOn.test(text.charAt(end))) {
            end++;
        }
        return end;
    }

    /** Text pasted from a web page has no-break spaces. */
    private static boolean isSpace(int c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c);
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isInName(int c) {
        return c < 0x80 ? Character.isLetterOrDigit(c) || c == '_' : !isSpace(c);
    }
}
