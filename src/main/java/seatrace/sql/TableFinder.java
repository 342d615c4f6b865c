package seatrace.sql;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import seatrace.sql.SqlSummary.Access;
import seatrace.sql.SqlSummary.TableUse;

/** Finds the names that stand where SQL expects a table. It also reads several statements in a row, as a function has. */
final class TableFinder {
    private static final Set<String> BEFORE_TABLE = Set.of("only", "lateral", "table", "tables");
    private static final Set<String> MYSQL_OPTIONS = Set.of("low_priority", "high_priority", "delayed", "ignore");
    private static final Set<String> OPENS_QUERY = Set.of("select", "with", "values", "table");
    private static final Set<String> BEFORE_STATEMENT = Set.of(";", "begin", "atomic", "then", "else", "loop");
    /** After these, INSERT, UPDATE and DELETE name an event, a lock or a privilege. */
    private static final Set<String> BEFORE_NO_VERB =
            Set.of("for", "key", "on", "or", "of", "before", "after", "grant", "revoke", ",");

    private static final Set<String> ENDS_LIST =
            Set.of("where group order having limit returning for union except intersect window into".split(" "));
    private static final Set<String> NO_ALIAS =
            Set.of(("join inner left right full cross natural straight_join on using"
                            + " use force ignore tablesample partition set select values value default from with offset fetch lock when")
                    .split(" "));
    private static final Set<String> SERVERS_SCHEMAS =
            Set.of("pg_catalog", "information_schema", "performance_schema", "mysql", "sys");

    /**
     * @param exact whether nothing stood in a table's place but tables and queries, and each table's access is certain
     * @param beforeColumns the indexes of the names whose bracket lists columns, and so calls nothing
     * @param writtenAs the aliases, or else the names, of the tables that are not only read
     */
    record Found(List<TableUse> uses, boolean exact, Set<Integer> beforeColumns, Set<String> writtenAs) {}

    /** One place where a table is named. What is done to it may be said only later, by its alias. */
    private record Mention(String table, String alias, Set<Access> accesses) {}

    /** What is being read in one pair of brackets. */
    private static final class Level {
        /** SELECT, INSERT, UPDATE, DELETE or MERGE in lower case; or empty. */
        String verb = "";
        /** What is done to the table that must come next, if one must. */
        @Nullable
        Access next;
        /** What is done to a table that follows a comma, as in FROM a, b. */
        @Nullable
        Access listed;
        /** The tables of the verb, apart from those of its subqueries. */
        List<Mention> tables = new ArrayList<>();
        /** The tables or aliases that MySQL's DELETE lists before it says what they stand for. */
        List<String> deleted = List.of();

        /** The index of the last bracket that closed in a table's place. */
        int endOfSubquery = Integer.MAX_VALUE;

        boolean joined;
    }

    private final Tokens tokens;
    private final boolean mysql;
    private final boolean inRoutine;
    private final WithQueries withQueries;
    private final List<Mention> mentions = new ArrayList<>();
    private final Set<Integer> beforeColumns = new HashSet<>();
    /** The targets of a DELETE that have not been matched with a table. */
    private final Set<String> unmatched = new HashSet<>();

    private final Deque<Level> outer = new ArrayDeque<>();
    private Level level = new Level();
    /** The first word of the statement being read. */
    private String keyword = "";

    private boolean exact = true;

    private TableFinder(Tokens tokens, Dialect dialect, boolean inRoutine) {
        this.tokens = tokens;
        this.inRoutine = inRoutine;
        mysql = dialect == Dialect.MYSQL;
        withQueries = new WithQueries(tokens, dialect);
    }

    /** {@code inRoutine} is for the code of a function, where SELECT … INTO fills a variable. */
    static Found find(Tokens tokens, Dialect dialect, boolean inRoutine) {
        TableFinder finder = new TableFinder(tokens, dialect, inRoutine);
        for (int i = 0; i < tokens.size(); ) {
            i = finder.read(i);
        }
        List<TableUse> uses = finder.mentions.stream()
                .flatMap(mention -> mention.accesses().stream().map(access -> new TableUse(mention.table(), access)))
                .distinct()
                .toList();
        Set<String> writtenAs = finder.mentions.stream()
                .filter(mention -> !mention.accesses().equals(Set.of(Access.READ)))
                .map(Mention::alias)
                .collect(Collectors.toSet());
        return new Found(uses, finder.exact && finder.unmatched.isEmpty(), finder.beforeColumns, writtenAs);
    }

    /** Like the other readers here, it returns the index of the next token to read. */
    private int read(int i) {
        SqlToken token = at(i);
        Access due = level.next;
        level.next = null;
        if (token.nesting() > 0) {
            level.endOfSubquery = due == null ? level.endOfSubquery : tokens.after(i) - 1;
            open(at(i + 1).isAny(OPENS_QUERY) ? null : due);
        } else if (token.nesting() < 0) {
            level = outer.isEmpty() ? level : outer.pop();
        } else if (token.is(";")) {
            level = new Level();
        } else if (due != null) {
            return readTable(i, due);
        } else if (token.is(",")) {
            level.next = level.listed;
        } else if (token.type() == SqlToken.Type.STRING && tokens.hasAt(i + 1, "::", "regclass")) {
            mentions.add(new Mention(token.text(), "", EnumSet.of(Access.OTHER)));
        } else if (withQueries.isDefinedAt(i) || isAliasOfBracket(i)) {
            beforeColumns.add(i);
        } else if (token.type() == SqlToken.Type.WORD && tokens.isKeyword(i, Set.of(token.text()))) {
            return readKeyword(i);
        }
        return i + 1;
    }

    /** As in {@code FROM (VALUES (1)) AS v (n)}. */
    private boolean isAliasOfBracket(int i) {
        int close = at(i - 1).is("as") ? i - 2 : i - 1;
        return close == level.endOfSubquery && at(i + 1).is("(") && !at(i).isAny(NO_ALIAS) && !at(i).isAny(ENDS_LIST);
    }

    /** A bracket where a table is {@code due} holds a join. */
    private void open(@Nullable Access due) {
        Level inner = new Level();
        if (due != null) {
            inner.next = due;
            inner.listed = due;
            inner.tables = level.tables;
            inner.deleted = level.deleted;
        }
        outer.push(level);
        level = inner;
    }

    private int readKeyword(int i) {
        String word = at(i).text();
        boolean first = i == 0 || at(i - 1).is(";");
        keyword = first ? word : keyword;
        // A query may give a column any name.
        if (at(i - 1).is("as") && !level.verb.isEmpty()) {
            return i + 1;
        }
        level.listed = ENDS_LIST.contains(word) ? null : level.listed;
        switch (word) {
            case "select" -> begin(word);
            case "insert", "replace", "update", "delete", "merge" -> {
                return readWrite(i);
            }
            case "from" -> {
                // Elsewhere it belongs to a function, as in extract(day FROM t).
                if (outer.isEmpty() || !level.verb.isEmpty()) {
                    expectList(Access.READ);
                }
            }
            case "join", "straight_join" -> {
                level.joined = true;
                level.next = level.listed == null ? null : Access.READ;
            }
            case "using" -> {
                if (!level.joined && (level.verb.equals("delete") || level.verb.equals("merge"))) {
                    expectList(Access.READ);
                }
            }
            case "use", "force", "ignore" -> {
                if (mysql && (at(i + 1).is("index") || at(i + 1).is("key"))) {
                    int list = tokens.find(i, Set.of("("));
                    beforeColumns.add(list - 1);
                    return list;
                }
            }
            case "set" -> readSet(i);
            case "into" -> {
                exact = false;
                level.next = !mysql && !inRoutine && level.verb.equals("select") ? Access.CREATE : null;
            }
            default -> readDefinition(i);
        }
        return i + 1;
    }

    /** The keywords that name a table without reading or writing its rows, and TABLE as a query. */
    private void readDefinition(int i) {
        switch (at(i).text()) {
            case "table", "view" -> {
                if (keyword.equals("drop")) {
                    expectList(Access.DROP);
                } else if (keyword.equals("alter") || keyword.equals("rename")) {
                    level.next = Access.OTHER;
                    level.listed = keyword.equals("rename") ? Access.OTHER : null;
                } else if (keyword.equals("create") && mentions.isEmpty()) {
                    level.next = at(i - 1).is("returns") ? null : Access.CREATE;
                } else if (at(i).is("table")) {
                    level.next = Access.READ;
                }
            }
            case "truncate", "lock", "copy" -> {
                if (startsStatement(i)) {
                    expectList(Access.OTHER);
                }
            }
            case "references" -> level.next = Access.OTHER;
            case "on" -> {
                Set<String> owned = Set.of("index", "insert", "update", "delete");
                if (keyword.equals("create")
                        && (at(i - 1).isAny(owned) || at(i - 2).isAny(owned))) {
                    level.next = Access.OTHER;
                }
            }
            default -> {}
        }
    }

    private int readWrite(int i) {
        String verb = at(i).text();
        if (level.verb.equals("merge") && at(i - 1).is("then")) {
            level.listed = null;
            noteMergeAction(verb);
            return i + 1;
        }
        if (at(i - 1).is("key")) {
            level.listed = null;
        }
        boolean tableFollows = at(i + 1).isName() || (mysql && tokens.hasAt(i, "update", "("));
        if (at(i - 1).isAny(BEFORE_NO_VERB) || !tableFollows) {
            return i + 1;
        }
        int next = i + 1;
        while (mysql && (at(next).isAny(MYSQL_OPTIONS) || (verb.equals("delete") && at(next).is("quick")))) {
            next++;
        }
        if (verb.equals("delete")) {
            return readDelete(next);
        }
        if (verb.equals("update")) {
            if (!at(next).is("set") && at(tokens.find(next, Set.of("set"))).is("set")) {
                begin(verb);
                level.next = mysql ? Access.READ : Access.UPDATE;
                level.listed = mysql ? Access.READ : null;
            }
        } else if (at(next).is("into") || (mysql && !verb.equals("merge"))) {
            begin(verb.equals("merge") ? verb : "insert");
            level.next = verb.equals("merge") ? Access.READ : Access.INSERT;
            return at(next).is("into") ? next + 1 : next;
        }
        return next;
    }

    /** MySQL also has {@code DELETE a, b FROM …} and {@code DELETE FROM a, b USING …}. */
    private int readDelete(int next) {
        boolean from = at(next).is("from");
        int sources = tokens.find(next, Set.of(from ? "using" : "from"));
        if (mysql && at(sources).isName()) {
            begin("delete");
            level.deleted = tokens.items(from ? next + 1 : next, Set.of("using", "from")).stream()
                    .flatMap(item -> item.stream().filter(SqlToken::isName).reduce((schema, name) -> name).stream())
                    .map(SqlToken::text)
                    .toList();
            unmatched.addAll(level.deleted);
            expectList(Access.READ);
            return sources + 1;
        }
        if (from) {
            begin("delete");
            level.next = Access.DELETE;
        }
        return from ? next + 1 : next;
    }

    /** The table of a MERGE is only read until a branch updates it or deletes from it. */
    private void noteMergeAction(String verb) {
        level.tables.stream().limit(1).map(Mention::accesses).forEach(target -> {
            target.add(verb.equals("insert") ? Access.INSERT : verb.equals("update") ? Access.UPDATE : Access.DELETE);
            if (!verb.equals("insert")) {
                target.remove(Access.READ);
            }
        });
    }

    /** MySQL's UPDATE may join tables, and changes those whose columns it sets. */
    private void readSet(int i) {
        if (level.verb.equals("select") && !at(i - 1).is("update")) {
            return;
        }
        boolean targetsUnknown = mysql && level.verb.equals("update") && level.listed != null;
        level.listed = null;
        for (List<SqlToken> item : targetsUnknown ? tokens.items(i + 1, ENDS_LIST) : List.<List<SqlToken>>of()) {
            int qualifier = SqlToken.at(item, 3).is(".") && item.get(1).is(".") ? 2 : 0;
            boolean qualified = SqlToken.at(item, 1).is(".");
            List<Mention> meant = level.tables.stream()
                    .filter(table -> !qualified
                            || table.alias()
                                    .equalsIgnoreCase(item.get(qualifier).text()))
                    .toList();
            exact &= meant.size() == 1;
            for (Mention table : meant) {
                table.accesses().remove(Access.READ);
                table.accesses().add(Access.UPDATE);
            }
        }
    }

    private int readTable(int from, Access access) {
        boolean onlyRows = access != Access.CREATE && access != Access.DROP && access != Access.OTHER;
        int options = tokens.hasAt(from, "if", "not", "exists") ? 3 : tokens.hasAt(from, "if", "exists") ? 2 : 0;
        if (options > 0 || (at(from).isAny(BEFORE_TABLE) && !(onlyRows && at(from).is("tables")))) {
            level.next = access;
            return from + Math.max(1, options);
        }
        int name = from;
        while (at(name).isName() && at(name + 1).is(".")) {
            exact &= !SERVERS_SCHEMAS.contains(at(name).text());
            name += 2;
        }
        String table = at(name).text();
        if (!at(name).isName() || (access == Access.READ && at(name + 1).is("("))) {
            exact = false;
            return Math.max(name, from + 1);
        }
        exact &= !table.startsWith("pg_");
        beforeColumns.add(name);
        int alias = aliasAfter(name);
        String called = at(alias).text();
        if (!(access == Access.READ && withQueries.isUsedAt(name)) && !(mysql && at(name).is("dual"))) {
            boolean deleted = level.deleted.stream().anyMatch(called::equalsIgnoreCase);
            Mention mention = new Mention(table, called, EnumSet.of(deleted ? Access.DELETE : access));
            unmatched.removeIf(target -> deleted && target.equalsIgnoreCase(called));
            mentions.add(mention);
            level.tables.add(mention);
        }
        if (onlyRows) {
            beforeColumns.add(alias);
        }
        return (onlyRows ? alias : name) + 1;
    }

    /** The index of the table's alias, or else of its name. */
    private int aliasAfter(int name) {
        int next = tokens.hasAt(name + 1, "partition", "(") ? tokens.after(name + 2) : name + 1;
        if (at(next).is("as")) {
            return next + 1;
        }
        return at(next).isName() && !at(next).isAny(NO_ALIAS) && !at(next).isAny(ENDS_LIST) && !at(next).is("table")
                ? next
                : name;
    }

    private void begin(String verb) {
        level = new Level();
        level.verb = verb;
    }

    private void expectList(Access access) {
        level.next = access;
        level.listed = access;
    }

    private boolean startsStatement(int i) {
        return i == 0
                || (at(i - 1).isAny(BEFORE_STATEMENT)
                        && (inRoutine || keyword.equals("create") || at(i - 1).is(";")));
    }

    private SqlToken at(int index) {
        return tokens.at(index);
    }
}
