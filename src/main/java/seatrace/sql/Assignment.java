package seatrace.sql;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * One {@code column = value} of an UPDATE, an upsert or a MERGE. All names are in lower case.
 *
 * @param ownColumns the names in the value that may be columns of the row as it is. {@code excluded.n} is not one
 */
public record Assignment(String column, List<SqlToken> value, Set<String> ownColumns) {
    private static final Set<String> ENDS =
            Set.of("where", "from", "returning", "order", "limit", "on", "when", "case");

    public static List<Assignment> allIn(String sql, Dialect dialect) {
        Tokens tokens = new Tokens(SqlToken.split(sql, dialect));
        Set<String> writtenAs = TableFinder.find(tokens, dialect, false).writtenAs();
        List<Assignment> all = new ArrayList<>();
        tokens.where(i ->
                        (tokens.isKeyword(i, Set.of("set")) && !tokens.at(i - 1).is("character"))
                                || tokens.hasAt(i - 2, "duplicate", "key", "update"))
                .forEach(set -> new Tokens(tokens.list().subList(set + 1, endOfClause(tokens, set + 1)))
                        .items(0, Set.of())
                        .forEach(item -> all.addAll(read(new Tokens(item), writtenAs))));
        return all;
    }

    /** A WHEN ends a branch of a MERGE, unless it is inside a CASE. */
    private static int endOfClause(Tokens tokens, int from) {
        int end = tokens.find(from, ENDS);
        for (int cases = 0;
                tokens.at(end).is("case") || (cases > 0 && tokens.at(end).is("end")); ) {
            cases += tokens.at(end).is("case") ? 1 : -1;
            end = tokens.find(end + 1, cases > 0 ? Set.of("case", "end") : ENDS);
        }
        return end;
    }

    /** One item may set several columns, as in {@code (a, b) = (1, 2)}. */
    private static List<Assignment> read(Tokens item, Set<String> writtenAs) {
        int equals = item.find(0, Set.of("="));
        if (!item.at(equals).is("=")) {
            return List.of();
        }
        List<SqlToken> value = item.list().subList(equals + 1, item.size());
        if (!item.at(0).is("(")) {
            // A subscript changes a part of what the column holds.
            int name = item.find(0, Set.of("=", "[")) - 1;
            return List.of(
                    of(item.at(name), name < equals - 1 ? item.list().subList(name, item.size()) : value, writtenAs));
        }
        List<List<SqlToken>> columns = item.items(1, Set.of());
        List<List<SqlToken>> values = item.items(equals + (item.at(equals + 1).is("row") ? 3 : 2), Set.of());
        List<Assignment> all = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            all.add(of(
                    SqlToken.at(columns.get(i), 0),
                    values.size() == columns.size() ? values.get(i) : value,
                    writtenAs));
        }
        return all;
    }

    private static Assignment of(SqlToken column, List<SqlToken> value, Set<String> writtenAs) {
        Tokens tokens = new Tokens(value);
        Set<String> own = new HashSet<>();
        tokens.where(i -> tokens.at(i).isName()
                        && !tokens.at(i + 1).isAny(Set.of("(", "."))
                        && !tokens.hasAt(i - 2, "values", "(")
                        && (!tokens.at(i - 1).is(".")
                                || writtenAs.stream().anyMatch(tokens.at(i - 2).text()::equalsIgnoreCase)))
                .forEach(i -> own.add(tokens.at(i).text().toLowerCase(Locale.ROOT)));
        return new Assignment(column.text().toLowerCase(Locale.ROOT), value, own);
    }

    /** Whether the new value is worked out from the old, as in {@code n = n - 1}. */
    public boolean isRelative() {
        return ownColumns.contains(column);
    }

    public boolean hasSubquery() {
        return value.stream().anyMatch(token -> token.is("select"));
    }

    /** Whether the value is a time or a random one, made as the statement runs. */
    public boolean isFresh() {
        return value.stream()
                .anyMatch(token -> token.isAny(BuiltIns.CLOCKS) || token.isAny(BuiltIns.DICE) || token.is("default"));
    }

    /** The script's variables in the value. */
    public List<String> variables() {
        return value.stream()
                .filter(token -> token.type() == SqlToken.Type.VARIABLE)
                .map(token -> token.text().toLowerCase(Locale.ROOT))
                .toList();
    }
}
