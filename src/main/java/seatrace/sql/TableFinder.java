package seatrace.sql;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import seatrace.sql.SqlSummary.Access;

/** Finds the names that stand where SQL expects a table. It also reads several statements in a row, and function bodies. */
final class TableFinder {
    private static final SqlToken END = new SqlToken(SqlToken.Type.SIGN, "");
    private static final Set<String> BEFORE_NAME =
            Set.of("only", "if", "not", "exists", "table", "tables", "lateral", "ignore", "low_priority");
    private static final Set<String> NO_TABLE =
            Set.of("select", "values", "set", "of", "nowait", "skip", "on", "or", "cascade", "restrict", "no", "in");
    private static final Set<String> ENDS_LIST = Set.of(
            ";",
            "where",
            "set",
            "select",
            "group",
            "order",
            "having",
            "limit",
            "returning",
            "for",
            "union",
            "except",
            "intersect",
            "window",
            "into",
            "values",
            "add",
            "alter",
            "drop",
            "when",
            "in");

    private final List<SqlToken> tokens;
    private final List<SqlSummary.TableUse> uses = new ArrayList<>();

    /** The first word of the statement being read. */
    private String keyword = "";

    private TableFinder(List<SqlToken> tokens) {
        this.tokens = tokens;
    }

    static List<SqlSummary.TableUse> uses(List<SqlToken> tokens) {
        TableFinder finder = new TableFinder(tokens);
        finder.scan();
        return finder.uses.stream().distinct().toList();
    }

    private void scan() {
        // For each open bracket, what a comma there does to the table that follows it, as in FROM a, b.
        Map<Integer, Access> lists = new HashMap<>();
        int depth = 0;
        for (int i = 0; i < tokens.size(); i++) {
            SqlToken token = tokens.get(i);
            keyword = i == 0 || at(i - 1).is(";") ? token.text() : keyword;
            if (token.type() == SqlToken.Type.BODY) {
                uses.addAll(uses(SqlToken.split(token.text())));
            } else if (token.type() == SqlToken.Type.STRING
                    && at(i + 1).is("::")
                    && at(i + 2).is("regclass")) {
                uses.add(new SqlSummary.TableUse(token.text(), Access.OTHER));
            } else if (token.is("(")) {
                depth++;
            } else if (token.is(")")) {
                lists.remove(depth--);
            } else if (token.type() == SqlToken.Type.WORD || token.type() == SqlToken.Type.SIGN) {
                if (ENDS_LIST.contains(token.text())) {
                    lists.remove(depth);
                }
                Access access = token.is(",") ? lists.get(depth) : accessAfter(i);
                if (access != null
                        && noteTable(i + 1, access)
                        && access != Access.INSERT
                        && access != Access.CREATE
                        && !token.is("references")) {
                    lists.put(depth, access);
                }
            }
        }
    }

    /** What the keyword at {@code i} does to the table that follows it; null if none follows. */
    private @Nullable Access accessAfter(int i) {
        SqlToken before = at(i - 1);
        return switch (at(i).text()) {
            case "from" ->
                before.is("delete")
                        ? Access.DELETE
                        : before.is("distinct") || at(i - 3).is("extract") ? null : Access.READ;
            case "join", "straight_join" -> Access.READ;
            case "using" -> keyword.equals("delete") || keyword.equals("merge") ? Access.READ : null;
            case "into" ->
                Stream.of("insert", "replace", "merge", "ignore").anyMatch(before::is)
                        ? Access.INSERT
                        : keyword.equals("select") ? Access.CREATE : null;
            case "update" ->
                Stream.of("for", "key", "do", "on", "or", "before", "after").anyMatch(before::is)
                        ? null
                        : Access.UPDATE;
            case "table", "view" -> tableKeywordAccess(i);
            case "truncate", "lock", "references", "copy" -> Access.OTHER;
            case "on" ->
                keyword.equals("create")
                                && Stream.of(1, 2)
                                        .anyMatch(back -> Stream.of("index", "insert", "update", "delete")
                                                .anyMatch(at(i - back)::is))
                        ? Access.OTHER
                        : null;
            default -> null;
        };
    }

    private @Nullable Access tableKeywordAccess(int i) {
        return switch (keyword) {
            case "create" -> Access.CREATE;
            case "drop" -> Access.DROP;
            case "alter", "rename" -> Access.OTHER;
            default -> at(i).is("table") && !at(i - 1).is("lock") && !at(i - 1).is("truncate") ? Access.READ : null;
        };
    }

    private boolean noteTable(int from, Access access) {
        int i = from;
        while (at(i).type() == SqlToken.Type.WORD && BEFORE_NAME.contains(at(i).text())) {
            i++;
        }
        while (at(i).isName() && at(i + 1).is(".")) {
            i += 2;
        }
        boolean function = access == Access.READ && at(i + 1).is("(");
        if (at(i).isName() && !function && NO_TABLE.stream().noneMatch(at(i)::is)) {
            uses.add(new SqlSummary.TableUse(at(i).text(), access));
            return true;
        }
        // A subquery or a function may open a list of tables too.
        return access == Access.READ;
    }

    private SqlToken at(int index) {
        return index >= 0 && index < tokens.size() ? tokens.get(index) : END;
    }
}
