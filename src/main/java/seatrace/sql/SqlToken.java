package seatrace.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One word, name, literal or sign of a statement.
 *
 * @param text a word in lower case; a quoted name or a string without its quotes
 */
public record SqlToken(Type type, String text) {
    // Possessive, so that a long literal costs no stack.
    private static final Pattern TOKEN = Pattern.compile("(?s)(?<skip>\\s++|--[^\\n]*+|/\\*.*?\\*/)"
            + "|[eE]'(?<escaped>(?:[^'\\\\]++|\\\\.|'')*+)'|'(?<string>(?:[^']++|'')*+)'"
            + "|(?<tag>\\$(?:[\\p{L}_][\\p{L}\\w]*+)?\\$)(?<body>.*?)\\k<tag>"
            + "|\"(?<name>(?:[^\"]++|\"\")*+)\"|`(?<ticked>[^`]*+)`"
            + "|::|:(?<variable>[\\p{L}_][\\p{L}\\w]*+)|(?<word>[\\p{L}\\w][\\p{L}\\w$]*+)|.");

    /** A number counts as a {@code WORD}. A {@code BODY} is dollar-quoted, as the code of a function is. */
    public enum Type {
        WORD,
        QUOTED_NAME,
        STRING,
        BODY,
        VARIABLE,
        SIGN
    }

    /** Without its comments and white space. */
    public static List<SqlToken> split(String sql) {
        List<SqlToken> tokens = new ArrayList<>();
        Matcher found = TOKEN.matcher(sql);
        while (found.find()) {
            if (found.group("skip") == null) {
                tokens.add(of(found));
            }
        }
        return tokens;
    }

    /** Where in the text each token of {@link #split} is. */
    public static List<MatchResult> places(String sql) {
        List<MatchResult> places = new ArrayList<>();
        Matcher found = TOKEN.matcher(sql);
        while (found.find()) {
            if (found.group("skip") == null) {
                places.add(found.toMatchResult());
            }
        }
        return places;
    }

    private static SqlToken of(Matcher found) {
        return group(found, "word", Type.WORD)
                .map(word -> new SqlToken(Type.WORD, word.text().toLowerCase(Locale.ROOT)))
                .or(() -> group(found, "string", Type.STRING))
                .or(() -> group(found, "escaped", Type.STRING))
                .or(() -> group(found, "body", Type.BODY))
                .or(() -> group(found, "name", Type.QUOTED_NAME))
                .or(() -> group(found, "ticked", Type.QUOTED_NAME))
                .or(() -> group(found, "variable", Type.VARIABLE))
                .orElseGet(() -> new SqlToken(Type.SIGN, found.group()));
    }

    private static Optional<SqlToken> group(Matcher found, String group, Type type) {
        return Optional.ofNullable(found.group(group)).map(text -> new SqlToken(type, text));
    }

    public boolean isName() {
        return type == Type.WORD || type == Type.QUOTED_NAME;
    }

    /** Whether it is this keyword or sign, and not a name or a string that reads the same. */
    public boolean is(String keyword) {
        return (type == Type.WORD || type == Type.SIGN) && text.equals(keyword);
    }
}
