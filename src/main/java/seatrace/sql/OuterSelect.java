package seatrace.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.MatchResult;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The outermost SELECT of a query, read far enough to ask it for more columns.
 *
 * @param head its text up to FROM
 * @param tail its text from FROM on
 * @param sources the plain tables in its FROM clause
 * @param grouped whether each row of its result stands for a group of rows
 */
public record OuterSelect(String head, String tail, List<Source> sources, boolean grouped) {
    private static final Set<String> SET_OPERATIONS = Set.of("union", "intersect", "except");
    private static final Set<String> AFTER_FROM =
            Set.of("where", "group", "having", "window", "order", "limit", "offset", "fetch", "for", ";");
    private static final Set<String> AFTER_TABLE = Set.of(
            "join",
            "inner",
            "left",
            "right",
            "full",
            "cross",
            "natural",
            "straight_join",
            "on",
            "using",
            "use",
            "force",
            "ignore",
            "tablesample");
    private static final Set<String> AGGREGATES =
            Set.of("count", "sum", "min", "max", "avg", "bool_and", "bool_or", "every");

    /** {@code reference} is how the query's columns refer to the table: its alias or its name, as written. */
    public record Source(String table, String reference) {}

    /** Empty for a query that has no FROM, or joins several SELECTs. */
    public static Optional<OuterSelect> of(String sql) {
        List<SqlToken> all = SqlToken.split(sql);
        List<MatchResult> allPlaces = SqlToken.places(sql);
        // Whatever is in brackets is left out, but for its opening bracket.
        List<SqlToken> tokens = new ArrayList<>();
        List<MatchResult> places = new ArrayList<>();
        int depth = 0;
        for (int i = 0; i < all.size(); i++) {
            if (depth == 0) {
                tokens.add(all.get(i));
                places.add(allPlaces.get(i));
            }
            depth += all.get(i).is("(") || all.get(i).is("[")
                    ? 1
                    : all.get(i).is(")") || all.get(i).is("]") ? -1 : 0;
        }
        int from = IntStream.range(1, tokens.size())
                .filter(i -> tokens.get(i).is("from") && !tokens.get(i - 1).is("distinct"))
                .findFirst()
                .orElse(-1);
        if (from < 0 || tokens.stream().anyMatch(token -> isAny(token, SET_OPERATIONS))) {
            return Optional.empty();
        }
        // A name before SELECT belongs to WITH, and may hide a table.
        Set<String> hidden = tokens.stream()
                .takeWhile(token -> !token.is("select"))
                .map(SqlToken::text)
                .collect(Collectors.toSet());
        List<Source> sources = sources(tokens, places, from).stream()
                .filter(source -> !hidden.contains(source.table()))
                .toList();
        // On MySQL, HAVING with no aggregate filters single rows.
        boolean grouped = IntStream.range(1, tokens.size())
                .anyMatch(i -> (tokens.get(i - 1).is("group") && tokens.get(i).is("by"))
                        || (isAny(tokens.get(i - 1), AGGREGATES)
                                && tokens.get(i).is("(")
                                && !(i + 1 < tokens.size() && tokens.get(i + 1).is("over"))));
        int cut = places.get(from).start();
        return Optional.of(new OuterSelect(
                sql.substring(0, cut) + (tokens.get(from - 1).is("select") ? "1" : ""),
                sql.substring(cut),
                sources,
                grouped));
    }

    private static List<Source> sources(List<SqlToken> tokens, List<MatchResult> places, int from) {
        int end = IntStream.range(from, tokens.size())
                .filter(i ->
                        isAny(tokens.get(i), AFTER_FROM) && !tokens.get(i - 1).is("."))
                .findFirst()
                .orElse(tokens.size());
        IntFunction<SqlToken> at = i -> i < end ? tokens.get(i) : new SqlToken(SqlToken.Type.SIGN, ";");
        List<Source> sources = new ArrayList<>();
        for (int i = from; i < end; i++) {
            if (i == from || isAny(tokens.get(i), Set.of(",", "join", "straight_join"))) {
                int name = at.apply(i + 1).is("only") ? i + 2 : i + 1;
                name += at.apply(name + 1).is(".") ? 2 : 0;
                int alias = at.apply(name + 1).is("as") ? name + 2 : name + 1;
                int last = at.apply(alias).isName() && !isAny(at.apply(alias), AFTER_TABLE) ? alias : name;
                // A bracket makes it a function, or gives its columns other names.
                if (at.apply(name).isName() && !at.apply(last + 1).is("(")) {
                    sources.add(
                            new Source(tokens.get(name).text(), places.get(last).group()));
                }
            }
        }
        return sources;
    }

    private static boolean isAny(SqlToken token, Set<String> keywords) {
        return keywords.stream().anyMatch(token::is);
    }

    /** The same query with more columns after its own, which GROUP BY and HAVING may refer to. */
    public String with(List<String> columns) {
        return head + "\n, " + String.join(", ", columns) + " " + tail;
    }
}
