package seatrace.sql;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads off an INSERT or an UPDATE which columns it writes, and with what, where its text plainly says. */
public final class WrittenColumns {
    private static final Set<String> INSERTS = Set.of("insert", "replace");

    private WrittenColumns() {}

    /**
     * The columns that the statement names, in lower case, each with the literal or variable that it gets, if it gets just that.
     *
     * @param allColumns the table's, for an INSERT that lists none
     */
    public static Map<String, Optional<SqlToken>> of(String sql, Dialect dialect, List<String> allColumns) {
        Tokens tokens = new Tokens(SqlToken.split(sql, dialect));
        int insert = tokens.where(i -> tokens.at(i).isAny(INSERTS)
                        && (tokens.at(i + 1).isName() || tokens.at(i - 1).is("then")))
                .findFirst()
                .orElse(tokens.size());
        int list = tokens.find(insert, Set.of("(", "set", "values", "value", "select", "with", "table"));
        if (insert < tokens.size() && !tokens.at(list).is("set")) {
            return inserted(tokens, list, allColumns);
        }
        Map<String, Optional<SqlToken>> written = new HashMap<>();
        Assignment.allIn(sql, dialect).forEach(each -> written.putIfAbsent(each.column(), plainValue(each.value())));
        return written;
    }

    /** {@code list} is where the list of columns is, if there is one. */
    private static Map<String, Optional<SqlToken>> inserted(Tokens tokens, int list, List<String> allColumns) {
        boolean listed = tokens.at(list).is("(") && !tokens.at(list + 1).isAny(Set.of("select", "with"));
        List<String> columns = listed
                ? tokens.items(list + 1, Set.of()).stream()
                        .map(item -> SqlToken.at(item, 0).text())
                        .toList()
                : allColumns;
        int source = listed ? tokens.after(list) : list;
        boolean oneRow = tokens.at(source).isAny(Set.of("values", "value"))
                && tokens.at(source + 1).is("(")
                && !tokens.at(tokens.after(source + 1)).is(",");
        List<List<SqlToken>> values = oneRow ? tokens.items(source + 2, Set.of()) : List.of();
        Map<String, Optional<SqlToken>> written = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            List<SqlToken> value = i < values.size() ? values.get(i) : List.of();
            if (value.size() != 1 || !value.get(0).is("default")) {
                written.put(columns.get(i).toLowerCase(Locale.ROOT), plainValue(value));
            }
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
}
