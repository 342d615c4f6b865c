package seatrace.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The names that WITH gives to queries, and where each of them hides a table of that name. */
final class WithQueries {
    private static final Set<String> BEFORE_QUERY = Set.of("not", "materialized");

    /** All three are indexes of tokens. */
    private record Named(int name, int from, int to) {}

    private final Tokens tokens;
    private final Dialect dialect;
    private final List<Named> queries = new ArrayList<>();

    WithQueries(Tokens tokens, Dialect dialect) {
        this.tokens = tokens;
        this.dialect = dialect;
        tokens.where(i -> tokens.at(i).is("with")).forEach(this::read);
    }

    /** Without RECURSIVE, a name means its query only after that query's end. */
    private void read(int with) {
        boolean recursive = tokens.at(with + 1).is("recursive");
        int name = with + (recursive ? 2 : 1);
        while (tokens.at(name).isName()) {
            int as = tokens.at(name + 1).is("(") ? tokens.after(name + 1) : name + 1;
            int open = as + 1;
            while (tokens.at(open).isAny(BEFORE_QUERY)) {
                open++;
            }
            if (!tokens.at(as).is("as") || !tokens.at(open).is("(")) {
                return;
            }
            int end = tokens.after(open);
            queries.add(new Named(name, recursive ? with : end, tokens.find(with, Set.of())));
            if (!tokens.at(end).is(",")) {
                return;
            }
            name = end + 1;
        }
    }

    boolean isDefinedAt(int index) {
        return queries.stream().anyMatch(query -> query.name() == index);
    }

    /** Whether the name at this index means a query. */
    boolean isUsedAt(int index) {
        String used = tokens.at(index).text();
        return !tokens.at(index - 1).is(".")
                && queries.stream()
                        .filter(query -> query.from() <= index && index < query.to())
                        .map(query -> tokens.at(query.name()).text())
                        .anyMatch(dialect == Dialect.MYSQL ? used::equalsIgnoreCase : used::equals);
    }
}
