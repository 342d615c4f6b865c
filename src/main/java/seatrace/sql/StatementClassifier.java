package seatrace.sql;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out the {@link SqlSummary} of one statement from its tokens. */
final class StatementClassifier {
    private static final SqlToken END = new SqlToken(SqlToken.Type.SIGN, "");
    private static final Set<String> CLOCKS = Set.of(
            "now",
            "current_timestamp",
            "clock_timestamp",
            "statement_timestamp",
            "transaction_timestamp",
            "localtimestamp",
            "current_time",
            "localtime",
            "timeofday",
            "sysdate",
            "utc_timestamp",
            "unix_timestamp",
            "curtime");

    private final List<SqlToken> tokens;
    private final Set<String> names;
    private final List<SqlSummary.TableUse> uses;

    StatementClassifier(List<SqlToken> tokens) {
        this.tokens = tokens;
        names = tokens.stream().filter(SqlToken::isName).map(SqlToken::text).collect(Collectors.toUnmodifiableSet());
        uses = TableFinder.uses(tokens);
    }

    SqlSummary summary() {
        String keyword = tokens.stream()
                .filter(token -> token.type() == SqlToken.Type.WORD)
                .map(SqlToken::text)
                .findFirst()
                .orElse("sql");
        Set<String> aliases = IntStream.range(0, tokens.size())
                .filter(i -> at(i).is("as") && at(i + 1).isName())
                .mapToObj(i -> at(i + 1).text())
                .collect(Collectors.toUnmodifiableSet());
        StatementKind kind = kind(keyword);
        return new SqlSummary(
                kind,
                keyword,
                uses,
                names,
                tokens.stream()
                        .filter(token -> token.type() == SqlToken.Type.BODY)
                        .flatMap(body -> SqlToken.split(body.text()).stream())
                        .filter(SqlToken::isName)
                        .map(SqlToken::text)
                        .collect(Collectors.toUnmodifiableSet()),
                IntStream.range(0, tokens.size())
                        .filter(i -> at(i).isName() && at(i + 1).is("("))
                        .mapToObj(i -> at(i).text())
                        .toList(),
                aliases,
                rowLock(),
                kind == StatementKind.SET ? setting() : "",
                traits(kind),
                VariableUse.of(tokens),
                IsolationChange.of(tokens).orElse(null));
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
        if (uses.stream()
                .anyMatch(use -> use.access() == SqlSummary.Access.INSERT
                        || use.access() == SqlSummary.Access.UPDATE
                        || use.access() == SqlSummary.Access.DELETE)) {
            return StatementKind.WRITING_QUERY;
        }
        if (uses.stream().anyMatch(use -> use.access() == SqlSummary.Access.CREATE)) {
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
        Map<SqlSummary.Trait, Boolean> found = Map.of(
                SqlSummary.Trait.SKIP_LOCKED,
                has("skip", "locked"),
                SqlSummary.Trait.NOWAIT,
                has("nowait"),
                SqlSummary.Trait.UPSERT,
                kind == StatementKind.INSERT
                        && (at(0).is("replace")
                                || has("insert", "ignore")
                                || has("on", "conflict")
                                || has("on", "duplicate", "key")),
                SqlSummary.Trait.LONE_CALL,
                isLoneCall(),
                SqlSummary.Trait.TRY_LOCK,
                calls("pg_try_advisory_.*") || (calls("get_lock") && has(",", "0", ")")),
                SqlSummary.Trait.ADVISORY,
                calls("pg_(try_)?advisory_.*|get_lock|release_(all_)?locks?"),
                SqlSummary.Trait.SESSION_STATE,
                calls("pg_(try_)?advisory_lock.*|get_lock|set_config")
                        || setsUserVariable()
                        || (kind == StatementKind.SET
                                && !has("set", "local")
                                && !has("set", "transaction")
                                && !has("set", "constraints")),
                SqlSummary.Trait.CLOCK,
                CLOCKS.stream().anyMatch(this::has),
                SqlSummary.Trait.TIMEOUT,
                tokens.stream().anyMatch(token -> token.text().endsWith("_timeout")));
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
        int end = 3;
        for (int depth = 1; depth > 0 && end < tokens.size(); end++) {
            depth += at(end).is("(") ? 1 : at(end).is(")") ? -1 : 0;
        }
        return tokens.size() - end <= (at(end).is("as") ? 2 : 1);
    }

    /** MySQL's {@code @name}, as opposed to PostgreSQL's operators {@code @>} and {@code <@}. */
    private boolean setsUserVariable() {
        return IntStream.range(0, tokens.size())
                .anyMatch(i -> at(i).is("@") && at(i + 1).isName() && !at(i - 1).is("<"));
    }

    private boolean calls(String functionPattern) {
        Pattern function = Pattern.compile(functionPattern);
        return IntStream.range(0, tokens.size())
                .anyMatch(i -> at(i).isName()
                        && at(i + 1).is("(")
                        && function.matcher(at(i).text()).matches());
    }

    /** Whether these keywords or signs stand in a row. */
    private boolean has(String... phrase) {
        return IntStream.range(0, tokens.size())
                .anyMatch(start -> IntStream.range(0, phrase.length)
                        .allMatch(i -> at(start + i).is(phrase[i])));
    }

    private SqlToken at(int index) {
        return index >= 0 && index < tokens.size() ? tokens.get(index) : END;
    }
}
