package seatrace.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out the {@link SqlSummary} of one statement from its tokens. */
final class StatementClassifier {
    private static final Set<String> NOT_FOLLOWED = Set.of(";", "{", "\\", "prepared", "uescape");

    private final Dialect dialect;
    private final Tokens tokens;
    private final Set<String> names;
    private final List<String> calls;
    private final TableFinder.Found tables;
    private final List<Tokens> bodies;
    private final boolean hasDirective;

    StatementClassifier(String sql, Dialect dialect) {
        this.dialect = dialect;
        List<SqlToken> all = new ArrayList<>();
        for (SqlLexer lexer = new SqlLexer(sql, dialect); lexer.hasNext(); ) {
            all.add(lexer.next());
        }
        hasDirective = all.stream().anyMatch(token -> token.type() == SqlToken.Type.DIRECTIVE);
        all.removeIf(token -> !token.isCode());
        tokens = new Tokens(SqlToken.at(all, all.size() - 1).is(";") ? all.subList(0, all.size() - 1) : all);
        names = namesIn(Stream.of(tokens));
        calls = tokens.calls().mapToObj(i -> at(i).text()).toList();
        tables = TableFinder.find(tokens, dialect, false);
        bodies = tokens.where(this::isRoutinesCode)
                .mapToObj(i -> new Tokens(SqlToken.split(at(i).text(), dialect)))
                .toList();
    }

    SqlSummary summary() {
        String keyword = tokens.list().stream()
                .filter(token -> token.type() == SqlToken.Type.WORD)
                .map(SqlToken::text)
                .findFirst()
                .orElse("sql");
        StatementKind kind = kind(keyword);
        return new SqlSummary(
                dialect,
                kind,
                keyword,
                Stream.concat(Stream.of(tables), bodies.stream().map(body -> TableFinder.find(body, dialect, true)))
                        .flatMap(found -> found.uses().stream())
                        .distinct()
                        .toList(),
                names,
                namesIn(bodies.stream()),
                calls,
                tokens.where(i -> at(i - 1).is("as") && at(i).isName())
                        .mapToObj(i -> at(i).text())
                        .collect(Collectors.toUnmodifiableSet()),
                rowLock(),
                kind == StatementKind.SET ? setting() : "",
                traits(kind),
                VariableUse.of(tokens.list()),
                IsolationChange.of(tokens.list()).orElse(null),
                kind.isOrdinary() && !keyword.equals("show") && isUnderstood());
    }

    private static Set<String> namesIn(Stream<Tokens> code) {
        return code.flatMap(each -> each.list().stream())
                .filter(SqlToken::isName)
                .map(SqlToken::text)
                .collect(Collectors.toUnmodifiableSet());
    }

    private boolean isRoutinesCode(int i) {
        return at(i).isString()
                && dialect == Dialect.POSTGRES
                && (at(0).is("do") || (at(0).is("create") && at(i - 1).is("as")));
    }

    private boolean isUnderstood() {
        return tables.exact()
                && tokens.isBalanced()
                && !hasDirective
                && !usesUserVariable()
                && !has("current", "of")
                && tables.uses().stream().noneMatch(use -> use.access() == SqlSummary.Access.OTHER)
                && tokens.list().stream()
                        .noneMatch(token -> token.type() == SqlToken.Type.UNCLOSED || token.isAny(NOT_FOLLOWED))
                // In the slice a[1:f(x)], a call looks like a variable.
                && tokens.where(i -> at(i).type() == SqlToken.Type.VARIABLE)
                        .noneMatch(i -> at(i + 1).is("("))
                && tokens.calls()
                        .allMatch(i -> tables.beforeColumns().contains(i) || BuiltIns.isHarmless(tokens, i, dialect));
    }

    private StatementKind kind(String keyword) {
        return switch (keyword) {
            case "select", "with", "values", "table" -> queryKind();
            case "begin" -> StatementKind.BEGIN;
            case "start" -> has("start", "transaction") ? StatementKind.BEGIN : StatementKind.OTHER;
            case "commit", "end" -> StatementKind.COMMIT;
            case "rollback", "abort" ->
                names.contains("to") ? StatementKind.ROLLBACK_TO_SAVEPOINT : StatementKind.ROLLBACK;
            case "savepoint" -> StatementKind.SAVEPOINT;
            case "release" -> StatementKind.RELEASE_SAVEPOINT;
            case "set", "reset" -> StatementKind.SET;
            case "show" -> StatementKind.READ;
            case "insert", "replace" -> StatementKind.INSERT;
            case "update" -> StatementKind.UPDATE;
            case "delete" -> StatementKind.DELETE;
            case "merge" -> StatementKind.MERGE;
            case "lock" -> StatementKind.LOCK_TABLE;
            case "unlock" -> StatementKind.UNLOCK_TABLES;
            case "create", "alter", "drop", "truncate", "rename", "reindex", "refresh", "cluster" -> StatementKind.DDL;
            default -> StatementKind.OTHER;
        };
    }

    private StatementKind queryKind() {
        if (tables.uses().stream()
                .anyMatch(use -> use.access() == SqlSummary.Access.INSERT
                        || use.access() == SqlSummary.Access.UPDATE
                        || use.access() == SqlSummary.Access.DELETE)) {
            return StatementKind.WRITING_QUERY;
        }
        if (tables.uses().stream().anyMatch(use -> use.access() == SqlSummary.Access.CREATE)) {
            return StatementKind.DDL;
        }
        if (calls("pg_advisory_unlock.*|release_(all_)?locks?")) {
            return StatementKind.ADVISORY_UNLOCK;
        }
        if (!rowLock().isEmpty()) {
            return StatementKind.LOCKING_READ;
        }
        return calls("pg_(try_)?advisory_.*|get_lock") ? StatementKind.ADVISORY_LOCK : StatementKind.READ;
    }

    private String rowLock() {
        if (has("lock", "in", "share", "mode")) {
            return "FOR SHARE";
        }
        return Stream.of("for update", "for no key update", "for share", "for key share")
                .filter(clause -> has(clause.split(" ", -1)))
                .findFirst()
                .orElse("")
                .toUpperCase(Locale.ROOT);
    }

    private Set<SqlSummary.Trait> traits(StatementKind kind) {
        Map<SqlSummary.Trait, Boolean> found = Map.ofEntries(
                Map.entry(SqlSummary.Trait.SKIP_LOCKED, has("skip", "locked")),
                Map.entry(SqlSummary.Trait.NOWAIT, has("nowait")),
                Map.entry(
                        SqlSummary.Trait.UPSERT,
                        kind == StatementKind.INSERT
                                && (at(0).is("replace")
                                        || at(1).is("ignore")
                                        || (at(2).is("ignore") && dialect == Dialect.MYSQL)
                                        || has("on", "conflict")
                                        || has("on", "duplicate", "key"))),
                Map.entry(
                        SqlSummary.Trait.UNKNOWN_CALL,
                        tokens.calls()
                                .anyMatch(i ->
                                        !tables.beforeColumns().contains(i) && BuiltIns.mayWrite(tokens, i, dialect))),
                Map.entry(SqlSummary.Trait.LONE_CALL, isLoneCall()),
                Map.entry(
                        SqlSummary.Trait.TRY_LOCK, calls("pg_try_advisory_.*|is_(free|used)_lock") || triesNamedLock()),
                Map.entry(
                        SqlSummary.Trait.ADVISORY,
                        calls("pg_(try_)?advisory_.*|get_lock|is_(free|used)_lock|release_(all_)?locks?")),
                Map.entry(
                        SqlSummary.Trait.SESSION_STATE,
                        calls("pg_(try_)?advisory_lock.*|get_lock|set_config")
                                || usesUserVariable()
                                || (kind == StatementKind.SET
                                        && !has("set", "local")
                                        && !has("set", "transaction")
                                        && !has("set", "constraints"))),
                Map.entry(SqlSummary.Trait.SESSION_VALUE, usesSessionValue()),
                Map.entry(SqlSummary.Trait.CLOCK, BuiltIns.CLOCKS.stream().anyMatch(this::has)),
                Map.entry(
                        SqlSummary.Trait.TIMEOUT,
                        tokens.list().stream().anyMatch(token -> token.text().endsWith("_timeout"))));
        return found.entrySet().stream()
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .collect(Collectors.toUnmodifiableSet());
    }

    private String setting() {
        int i = 1;
        while (Stream.of("session", "local", "global", "@", ".").anyMatch(at(i)::is)) {
            i++;
        }
        return switch (at(i).text()) {
            case "transaction", "characteristics" -> "how transactions run";
            case "constraints" -> "when constraints are checked";
            case "time" -> "the time zone";
            case "all" -> "every setting";
            case "names", "character" -> "the character set";
            default ->
                (at(1).is("@") && i == 2 ? "@" : "")
                        + at(i).text()
                        + (at(i + 1).is(".") ? "." + at(i + 2).text() : "");
        };
    }

    private boolean isLoneCall() {
        if (!at(0).is("select") || !at(1).text().matches("pg_\\w+|\\w+_locks?") || !at(2).is("(")) {
            return false;
        }
        int end = tokens.after(2);
        return tokens.size() - end <= (at(end).is("as") ? 2 : 1);
    }

    /** Whether it calls MySQL's GET_LOCK with a timeout of 0. */
    private boolean triesNamedLock() {
        return tokens.where(i -> tokens.hasAt(i, "get_lock", "("))
                .mapToObj(i -> tokens.items(i + 2, Set.of()))
                .anyMatch(arguments -> arguments.size() == 2
                        && arguments.get(1).stream()
                                .allMatch(token -> token.text().matches("[0.]+")));
    }

    private boolean usesSessionValue() {
        return calls("last_insert_id|row_count|found_rows|lastval|currval")
                || usesUserVariable()
                || has("create", "temporary")
                || has("create", "temp")
                || (at(0).is("prepare") && !at(1).is("transaction"));
    }

    /** MySQL's {@code @name}. Two at signs begin a setting. */
    private boolean usesUserVariable() {
        return dialect == Dialect.MYSQL
                && tokens.where(i -> at(i).is("@"))
                        .anyMatch(
                                i -> !at(i + 1).is("@") && (i == 0 || !at(i - 1).is("@")));
    }

    private boolean calls(String functionPattern) {
        return calls.stream().anyMatch(Pattern.compile(functionPattern).asMatchPredicate());
    }

    private boolean has(String... phrase) {
        return tokens.has(phrase);
    }

    private SqlToken at(int index) {
        return tokens.at(index);
    }
}
