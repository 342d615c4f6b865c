package seatrace.sql;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The code of a statement, with its brackets paired. An index outside it gives a token that matches nothing. */
final class Tokens {
    private final List<SqlToken> list;
    private final int[] closings;
    private final boolean balanced;

    Tokens(List<SqlToken> list) {
        this.list = list;
        closings = new int[list.size()];
        Arrays.setAll(closings, i -> list.get(i).nesting() > 0 ? list.size() : i);
        Deque<Integer> open = new ArrayDeque<>();
        boolean stray = false;
        for (int i = 0; i < list.size(); i++) {
            int nesting = list.get(i).nesting();
            if (nesting > 0) {
                open.push(i);
            } else if (nesting < 0 && open.isEmpty()) {
                stray = true;
            } else if (nesting < 0) {
                closings[open.pop()] = i;
            }
        }
        balanced = open.isEmpty() && !stray;
    }

    List<SqlToken> list() {
        return list;
    }

    int size() {
        return list.size();
    }

    SqlToken at(int index) {
        return SqlToken.at(list, index);
    }

    boolean isBalanced() {
        return balanced;
    }

    /** The index after this token, or after the whole bracket that it opens. */
    int after(int index) {
        return (index < list.size() ? closings[index] : index) + 1;
    }

    IntStream where(IntPredicate test) {
        return IntStream.range(0, list.size()).filter(test);
    }

    /** Whether these keywords or signs stand in a row from {@code start}. */
    boolean hasAt(int start, String... phrase) {
        for (int i = 0; i < phrase.length; i++) {
            if (!at(start + i).is(phrase[i])) {
                return false;
            }
        }
        return true;
    }

    boolean has(String... phrase) {
        return where(start -> hasAt(start, phrase)).findAny().isPresent();
    }

    /** The names that a bracket follows. */
    IntStream calls() {
        return where(i -> at(i).isName() && at(i + 1).is("("));
    }

    /** The first of these keywords outside any further bracket; or else where the current bracket or statement ends. */
    int find(int from, Set<String> keywords) {
        int i = from;
        while (i < size() && at(i).nesting() >= 0 && !at(i).is(";") && !isKeyword(i, keywords)) {
            i = after(i);
        }
        return Math.min(i, size());
    }

    /** A word after a dot is a name, and the FROM of IS DISTINCT FROM begins no clause. */
    boolean isKeyword(int index, Set<String> keywords) {
        return at(index).isAny(keywords)
                && !(at(index - 1).is(".") && at(index).isName() && !isNumber(index - 2))
                && !hasAt(index - 1, "distinct", "from");
    }

    private boolean isNumber(int index) {
        return at(index).type() == SqlToken.Type.WORD
                && at(index).text().chars().allMatch(Character::isDigit);
    }

    /** The parts between commas, up to one of {@code ends} or the end of the current bracket. */
    List<List<SqlToken>> items(int from, Set<String> ends) {
        int end = find(from, ends);
        List<List<SqlToken>> items = new ArrayList<>();
        for (int start = from; start < end; ) {
            int comma = Math.min(end, find(start, Set.of(",")));
            items.add(list.subList(start, comma));
            start = comma + 1;
        }
        return items;
    }
}
