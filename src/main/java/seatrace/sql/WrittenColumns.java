package seatrace.sql;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads off an INSERT or an UPDATE which columns it writes, and with what, where its text plainly says. */
public final class WrittenColumns {
    private static final Set<String> ENDS_ASSIGNMENTS = Set.of("where", "from", "returning", "order", "limit");

    private WrittenColumns() {}

    /**
     * The columns that the statement names, in lower case, each with the literal or variable that it gets, if it gets just that.
     *
     * @param allColumns the table's, for an INSERT that lists none
     */
    public static Map<String, Optional<SqlToken>> of(String sql, Dialect dialect, List<String> allColumns) {
        List<SqlToken> tokens = SqlToken.split(sql, dialect);
        int into = indexOf(tokens, "into", 0);
        int set = indexOf(tokens, "set", 0);
        return into >= 0 && (set < 0 || into < set)
                ? inserted(tokens, into, allColumns)
                : set < 0 ? Map.of() : assigned(tokens, set);
    }

    /** The columns, in lower case, whose new value an UPDATE works out from their own, as in {@code n = n - 1}. */
    public static Set<String> relative(String sql, Dialect dialect) {
        List<SqlToken> tokens = SqlToken.split(sql, dialect);
        int set = indexOf(tokens, "set", 0);
        // MySQL's ON DUPLICATE KEY UPDATE has no SET.
        set = set < 0 ? indexOf(tokens, "update", 0) : set;
        Set<String> columns = new HashSet<>();
        for (List<SqlToken> item : set < 0 ? List.<List<SqlToken>>of() : items(tokens, set + 1)) {
            int equals = Math.max(0, indexOf(item, "=", 0));
            for (int i = equals + 1; i < item.size() && equals > 0; i++) {
                boolean proposed = item.get(i - 1).is(".")
                        ? item.get(i - 2).is("excluded")
                        : i > 1 && item.get(i - 1).is("(") && item.get(i - 2).is("values");
                if (item.get(i).isName()
                        && !proposed
                        && item.get(i)
                                .text()
                                .equalsIgnoreCase(item.get(equals - 1).text())) {
                    columns.add(item.get(i).text().toLowerCase(Locale.ROOT));
                }
            }
        }
        return columns;
    }

    private static Map<String, Optional<SqlToken>> inserted(List<SqlToken> tokens, int into, List<String> allColumns) {
        int source = IntStream.range(into, tokens.size())
                .filter(i -> Stream.of("values", "value", "select", "with", "set", "table")
                        .anyMatch(tokens.get(i)::is))
                .findFirst()
                .orElse(tokens.size());
        int list = indexOf(tokens, "(", into);
        List<String> columns = list >= 0 && list < source - 1
                ? items(tokens, list + 1).stream()
                        .map(item -> item.isEmpty() ? "" : item.get(0).text())
                        .toList()
                : allColumns;
        boolean oneRow = source + 1 < tokens.size()
                && tokens.get(source).is("values")
                && tokens.get(source + 1).is("(");
        List<List<SqlToken>> values = oneRow ? items(tokens, source + 2) : List.of();
        int after =
                source + 2 + values.stream().mapToInt(item -> item.size() + 1).sum();
        if (after < tokens.size() && tokens.get(after).is(",")) {
            values = List.of();
        }
        Map<String, Optional<SqlToken>> written = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            List<SqlToken> value = i < values.size() ? values.get(i) : List.of();
            if (value.size() != 1 || !value.get(0).is("default")) {
                written.put(columns.get(i).toLowerCase(Locale.ROOT), plainValue(value));
            }
        }
        return written;
    }

    private static Map<String, Optional<SqlToken>> assigned(List<SqlToken> tokens, int set) {
        Map<String, Optional<SqlToken>> written = new HashMap<>();
        for (List<SqlToken> item : items(tokens, set + 1)) {
            int equals = Math.max(0, indexOf(item, "=", 0));
            Optional<SqlToken> value = plainValue(item.subList(Math.min(item.size(), equals + 1), item.size()));
            item.subList(0, equals).stream()
                    .filter(SqlToken::isName)
                    .forEach(column -> written.put(column.text().toLowerCase(Locale.ROOT), value));
        }
        return written;
    }

    /** A whole number, a string or a variable, perhaps with a cast. */
    private static Optional<SqlToken> plainValue(List<SqlToken> value) {
        return value.stream()
                .findFirst()
                .filter(first ->
                        value.size() == 1 || (value.size() == 3 && value.get(1).is("::")))
                .filter(first -> first.type() == SqlToken.Type.STRING
                        || first.type() == SqlToken.Type.VARIABLE
                        || first.text().matches("\\d+"));
    }

    /** The parts between commas, up to the closing bracket or the next clause. */
    private static List<List<SqlToken>> items(List<SqlToken> tokens, int from) {
        List<List<SqlToken>> items = new ArrayList<>();
        int start = from;
        int depth = 0;
        for (int i = from; i < tokens.size(); i++) {
            SqlToken token = tokens.get(i);
            depth += token.is("(") || token.is("[") ? 1 : token.is(")") || token.is("]") ? -1 : 0;
            boolean last = depth < 0 || (depth == 0 && ENDS_ASSIGNMENTS.stream().anyMatch(token::is));
            if (last || (depth == 0 && token.is(","))) {
                items.add(tokens.subList(start, i));
                start = i + 1;
            }
            if (last) {
                return items;
            }
        }
        items.add(tokens.subList(Math.min(start, tokens.size()), tokens.size()));
        return items;
    }

    private static int indexOf(List<SqlToken> tokens, String keyword, int from) {
        return IntStream.range(from, tokens.size())
                .filter(i -> tokens.get(i).is(keyword))
                .findFirst()
                .orElse(-1);
    }
}
