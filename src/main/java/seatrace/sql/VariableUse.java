package seatrace.sql;

import static java.util.Objects.requireNonNullElse;
import static seatrace.sql.SqlToken.at;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;

/** How the place of a variable in a statement bears on its type. */
public enum VariableUse {
    /** As in {@code state = :state}, where the column can give it a type. */
    BESIDE_COLUMN,
    /** As in {@code :x IS NULL} or {@code concat(:x)}, which take any type and so give it none. */
    ANY_TYPE,
    OTHER;

    private static final Pattern TAKES_ANY = Pattern.compile(
            "concat(_ws)?|format|jsonb?_build_(object|array)|to_jsonb?|num_(non)?nulls|pg_typeof|count|row");

    /** One for each variable, in order. */
    static List<VariableUse> of(List<SqlToken> tokens) {
        List<VariableUse> uses = new ArrayList<>();
        Deque<String> calls = new ArrayDeque<>();
        for (int i = 0; i < tokens.size(); i++) {
            if (tokens.get(i).is("(")) {
                calls.push(at(tokens, i - 1).text());
            } else if (tokens.get(i).is(")")) {
                calls.poll();
            } else if (tokens.get(i).type() == SqlToken.Type.VARIABLE) {
                uses.add(of(tokens, i, requireNonNullElse(calls.peek(), "")));
            }
        }
        return List.copyOf(uses);
    }

    private static VariableUse of(List<SqlToken> tokens, int i, String call) {
        SqlToken before = at(tokens, i - 1);
        SqlToken after = at(tokens, i + 1);
        boolean closed = after.is(")") || after.is(",");
        boolean testedForNull = after.is("is")
                && at(tokens, at(tokens, i + 2).is("not") ? i + 3 : i + 2).is("null");
        if (testedForNull
                || (closed
                        && (before.is("(") || before.is(","))
                        && TAKES_ANY.matcher(call).matches())) {
            return ANY_TYPE;
        }
        SqlToken second = at(tokens, i - 2);
        boolean unequal = (second.is("<") && before.is(">")) || (second.is("!") && before.is("="));
        boolean afterColumn = unequal ? at(tokens, i - 3).isName() : before.is("=") && second.isName();
        return afterColumn && (closed || after.isName() || after.is(";") || i == tokens.size() - 1)
                ? BESIDE_COLUMN
                : OTHER;
    }
}
