package seatrace.draw.step;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import seatrace.sql.Dialect;
import seatrace.sql.SqlToken;

/** The part of a statement that matters most to a race, from one index of its text to another. */
public record Clause(Weight weight, int from, int to) {
    static final Clause NONE = new Clause(Weight.NONE, 0, 0);

    private static final Set<String> AFTER_WHERE = Set.of("order", "group", "limit", "for", "returning", "lock", "on");
    private static final Pattern NAMED_LOCK = Pattern.compile("pg_(try_)?advisory_(xact_)?lock.*|get_lock");
    private static final Pattern REDIS_OPTIONS = Pattern.compile("(?i)(?<= )(NX|XX|EX|PX)( .*)?$");

    /** Why it matters, from the strongest reason. */
    public enum Weight {
        /** It asks for a lock or an isolation level, or says what to do in a conflict. */
        PROTECTS,
        /** A condition of a write, beyond naming its row. */
        GUARDS,
        WRITES,
        READS,
        NONE
    }

    /** Of several statements in one text, the weightiest has it. A condition on one of the {@code keys} only names a row. */
    public static Clause in(String text, Dialect dialect, Set<String> keys) {
        if (text.startsWith("\\redis")) {
            Matcher options = REDIS_OPTIONS.matcher(text);
            return options.find() ? new Clause(Weight.PROTECTS, options.start(), options.end()) : NONE;
        }
        List<Clause> clauses = new ArrayList<>(List.of(NONE));
        List<SqlToken> statement = new ArrayList<>();
        int depth = 0;
        for (SqlToken token : SqlToken.split(text, dialect)) {
            // What is in brackets belongs to the clause around it, unless it takes a lock.
            depth -= token.is(")") ? 1 : 0;
            if (token.is(";")) {
                clauses.add(new Outline(statement, keys).clause());
                statement = new ArrayList<>();
            } else if (depth <= 0 || isLockWord(token)) {
                statement.add(token);
            }
            depth += token.is("(") ? 1 : 0;
        }
        clauses.add(new Outline(statement, keys).clause());
        return Collections.min(clauses, Comparator.comparing(Clause::weight));
    }

    private static boolean isLockWord(SqlToken token) {
        return Stream.of("for", "update", "share", "no", "key", "skip", "locked", "nowait")
                .anyMatch(token::is);
    }

    /** The tokens of one statement, without most of those in brackets. */
    private record Outline(List<SqlToken> tokens, Set<String> keys) {

        Clause clause() {
            int end = tokens.size();
            int lock = first(
                    find(0, "for", "update"),
                    find(0, "for", "share"),
                    find(0, "for", "no"),
                    find(0, "for", "key"),
                    find(0, "lock", "in"));
            if (lock < end) {
                int close = find(lock, ")");
                return span(Weight.PROTECTS, close < end ? lock : Math.min(lock, find(0, "order", "by")), close);
            }
            int rule = first(find(0, "isolation", "level"), find(0, "on", "conflict"), find(0, "on", "duplicate"));
            if (rule < end) {
                return span(Weight.PROTECTS, rule, find(rule, "returning"));
            }
            int where = find(0, "where");
            int whereEnd = where;
            while (whereEnd < end && AFTER_WHERE.stream().noneMatch(tokens.get(whereEnd)::is)) {
                whereEnd++;
            }
            if (find(0, "select") == 0) {
                int from = find(0, "from");
                return from < end ? span(Weight.READS, 1, from) : span(Weight.PROTECTS, namedLock(), end);
            }
            int and = find(where, "and");
            while (and + 2 < whereEnd
                    && keys.contains(tokens.get(and + 1).text())
                    && tokens.get(and + 2).is("=")) {
                and = find(and + 1, "and");
            }
            if (and < whereEnd) {
                return span(Weight.GUARDS, and, whereEnd);
            }
            int set = find(0, "set");
            boolean computes = first(find(set, "+"), find(set, "-"), find(set, "*")) < where;
            return set > 0 && set < end && (computes || where == end)
                    ? span(Weight.WRITES, set, Math.min(where, find(set, "returning")))
                    : span(Weight.WRITES, where, whereEnd);
        }

        private int namedLock() {
            return IntStream.range(0, tokens.size())
                    .filter(at -> tokens.get(at).isName()
                            && NAMED_LOCK.matcher(tokens.get(at).text()).matches())
                    .findFirst()
                    .orElse(tokens.size());
        }

        /** Where these keywords or signs next stand in a row; past the last token if they do not. */
        private int find(int from, String... words) {
            return IntStream.rangeClosed(from, tokens.size() - words.length)
                    .filter(at -> IntStream.range(0, words.length)
                            .allMatch(i -> tokens.get(at + i).is(words[i])))
                    .findFirst()
                    .orElse(tokens.size());
        }

        private static int first(int... places) {
            return IntStream.of(places).min().orElseThrow();
        }

        private Clause span(Weight weight, int from, int to) {
            return from >= to || weight == Weight.NONE
                    ? NONE
                    : new Clause(
                            weight, tokens.get(from).start(), tokens.get(to - 1).end());
        }
    }
}
