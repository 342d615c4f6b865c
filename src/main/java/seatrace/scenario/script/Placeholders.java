package seatrace.scenario.script;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells the placeholders of SQL pasted from a log or a program, {@code $1} and {@code ?}, from SQL that only looks like them. */
final class Placeholders {
    private static final Pattern HAS_PARAMETERS = Pattern.compile(
            "(?i)prepare |create (or replace )?(function|procedure) |(create|alter|drop) operator |explain ?\\([^)]*generic_plan");
    private static final Pattern NUMBERED = Pattern.compile("\\$\\d++");
    /** Where a value is due. PostgreSQL's {@code ?}, {@code ?|} and {@code ?&} come after one. */
    private static final Pattern BEFORE_A_VALUE =
            Pattern.compile("(?i)(^|[-+*/%=<>(,\\[|&^~!#:]|(?<![\\w.:$])(select|where|and|or|not"
                    + "|in|i?like|between|limit|offset|when|then|else|case|by|on|having|returning|interval|is|from|to|for|escape"
                    + "|distinct|time zone|fetch (first|next)|regexp|rlike|div|mod|xor|binary|using)) ?$");

    private static final Pattern OPERATOR_BEFORE = Pattern.compile("(?i)(@|operator ?\\( ?(\\w+\\.)?)$");
    /** Before a string it can only be an operator; {@code ?-} and {@code ?|} also stand before a line or a segment. */
    private static final Pattern OPERATOR = Pattern.compile("\\?\\s*+'|\\?[-|]\\s*+[\\p{L}(]");

    private static final Pattern NO_OPERAND = Pattern.compile("\\?\\s*+([,;)=]|::|\\\\;|$)");
    private static final int LOOK_BACK = 40;

    private Placeholders() {}

    /**
     * The placeholder with which {@code rest} begins, if it does.
     *
     * @param before the statement so far, without comments and with single spaces
     */
    static Optional<String> at(CharSequence before, CharSequence rest) {
        if (HAS_PARAMETERS.matcher(before).lookingAt()) {
            return Optional.empty();
        }
        Matcher numbered = NUMBERED.matcher(rest);
        if (numbered.lookingAt()) {
            return Optional.of(numbered.group());
        }
        CharSequence last = before.subSequence(Math.max(0, before.length() - LOOK_BACK), before.length());
        boolean operator =
                OPERATOR_BEFORE.matcher(last).find() || OPERATOR.matcher(rest).lookingAt();
        boolean value =
                BEFORE_A_VALUE.matcher(last).find() || NO_OPERAND.matcher(rest).lookingAt();
        return rest.charAt(0) == '?' && value && !operator ? Optional.of("?") : Optional.empty();
    }
}
