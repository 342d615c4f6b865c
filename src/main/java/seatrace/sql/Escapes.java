package seatrace.sql;

import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the backslashes in a string stand for. */
final class Escapes {
    private static final Pattern MYSQL = Pattern.compile("(?s)\\\\([^%_])");
    private static final Pattern POSTGRES =
            Pattern.compile("(?s)\\\\([0-7]{1,3}|x\\p{XDigit}{1,2}|u\\p{XDigit}{4}|U00\\p{XDigit}{6}|.)");
    private static final Pattern UNICODE = Pattern.compile("\\\\(\\p{XDigit}{4}|\\+\\p{XDigit}{6}|\\\\)");

    private Escapes() {}

    static String mysql(String text) {
        return replace(text, MYSQL, escape -> letter(escape, "0bnrtZ", "\0\b\n\r\t\032"));
    }

    /** In {@code E'…'}. */
    static String postgres(String text) {
        return replace(text, POSTGRES, escape -> {
            if (escape.matches("[0-7]+")) {
                return character(escape, 8);
            }
            return escape.matches("[xuU].+")
                    ? character(escape.substring(1), 16)
                    : letter(escape, "bfnrt", "\b\f\n\r\t");
        });
    }

    /** In {@code U&'…'} and {@code U&"…"}. */
    static String unicode(String text) {
        return replace(text, UNICODE, escape -> escape.equals("\\") ? escape : character(escape, 16));
    }

    private static String replace(String text, Pattern escapes, UnaryOperator<String> meaning) {
        return text.indexOf('\\') < 0
                ? text
                : escapes.matcher(text).replaceAll(found -> Matcher.quoteReplacement(meaning.apply(found.group(1))));
    }

    private static String letter(String escape, String letters, String meanings) {
        int index = letters.indexOf(escape);
        return index < 0 ? escape : meanings.substring(index, index + 1);
    }

    private static String character(String digits, int radix) {
        int code = Integer.parseInt(digits, radix);
        return Character.isValidCodePoint(code) ? Character.toString(code) : "?";
    }
}
