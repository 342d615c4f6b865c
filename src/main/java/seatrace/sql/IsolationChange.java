package seatrace.sql;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A statement's choice of an isolation level. The engines differ in how far the same words reach.
 *
 * @param level in lower case with spaces; empty for the server's default; or a colon and the variable that holds it
 */
public record IsolationChange(String level, Scope onPostgres, Scope onMysql) {
    /** Which transactions get the level. */
    public enum Scope {
        NONE,
        THIS_TRANSACTION,
        NEXT_TRANSACTION,
        SESSION
    }

    private static final String LEVEL = "(?<level>read (?:un)?committed|repeatable read|serializable|default|:\\S+)";
    private static final String CLAUSE = ".*?isolation level " + LEVEL;
    private static final String GETS = "isolation (?:: =|=|to) " + LEVEL;

    private record Form(Pattern words, Scope onPostgres, Scope onMysql) {
        Form(String words, Scope onPostgres, Scope onMysql) {
            this(Pattern.compile(words), onPostgres, onMysql);
        }
    }

    private static final List<Form> FORMS = List.of(
            new Form("(?:begin|start transaction) " + CLAUSE, Scope.THIS_TRANSACTION, Scope.NONE),
            new Form("set (?:session )?session characteristics " + CLAUSE, Scope.SESSION, Scope.NONE),
            new Form("set transaction " + CLAUSE, Scope.THIS_TRANSACTION, Scope.NEXT_TRANSACTION),
            new Form("set (?:session|local) transaction " + CLAUSE, Scope.THIS_TRANSACTION, Scope.SESSION),
            new Form("set (?:session )?default_transaction_" + GETS, Scope.SESSION, Scope.NONE),
            new Form("set (?:.*, )?@ @ transaction_" + GETS, Scope.NONE, Scope.NEXT_TRANSACTION),
            new Form(
                    "set (?:.*, )?(?:@ @ )?(?:(?:session|local) (?:\\. )?)?transaction_" + GETS,
                    Scope.THIS_TRANSACTION,
                    Scope.SESSION),
            new Form(
                    "select .*set_config \\( default_transaction_isolation , " + LEVEL + " , false",
                    Scope.SESSION,
                    Scope.NONE),
            new Form(
                    "(?:reset (?:all|default_transaction_isolation)|discard all)(?<level>)$",
                    Scope.SESSION,
                    Scope.NONE));

    static Optional<IsolationChange> of(List<SqlToken> tokens) {
        String words = tokens.stream()
                .map(token -> (token.type() == SqlToken.Type.VARIABLE ? ":" : "") + plain(token.text()))
                .collect(Collectors.joining(" "));
        for (Form form : FORMS) {
            Matcher found = form.words().matcher(words);
            if (found.lookingAt()) {
                return Optional.of(new IsolationChange(
                        found.group("level").replaceFirst("^default$", ""), form.onPostgres(), form.onMysql()));
            }
        }
        return Optional.empty();
    }

    /** MySQL also writes a level as 'REPEATABLE-READ'. */
    public static String plain(String level) {
        return level.toLowerCase(Locale.ROOT).replace('-', ' ');
    }
}
