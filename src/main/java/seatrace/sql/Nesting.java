package seatrace.sql;

import java.util.Locale;
import java.util.Set;

/** Follows one statement, token by token, to tell whether a semicolon would be inside it: in a routine's body, or a rule's brackets. */
public final class Nesting {
    private static final Set<String> ROUTINES = Set.of("function", "procedure", "trigger", "event");
    private static final Set<String> OTHER_OBJECTS = Set.of("table", "view", "index", "(", "as");
    private static final Set<String> BEFORE_A_COLUMN = Set.of(".", ",", "(", "@");
    private static final Set<String> AFTER_A_COLUMN = Set.of(",", "=", ".", ";", ")", "<", ">", "from");
    private static final Set<String> OTHER_BLOCKS = Set.of("if", "case", "loop", "while", "repeat");

    private enum Statement {
        NOT_BEGUN,
        CREATE,
        ROUTINE,
        OTHER
    }

    private final Dialect dialect;
    private Statement statement = Statement.NOT_BEGUN;
    private int brackets;
    private int blocks;
    private String previous = "";
    /** What the previous word did to {@code blocks}, which the next may show to be wrong. */
    private int guess;

    public Nesting(Dialect dialect) {
        this.dialect = dialect;
    }

    public boolean isOpen() {
        return dialect == Dialect.POSTGRES ? brackets > 0 || blocks > 0 : blocks - Math.max(0, guess) > 0;
    }

    public void pass(SqlToken token) {
        // After a label's colon, a keyword looks like a variable.
        String word = token.type() == SqlToken.Type.VARIABLE
                ? token.text().toLowerCase(Locale.ROOT)
                : token.is(token.text()) ? token.text() : "'";
        brackets += word.equals("(") ? 1 : word.equals(")") ? -1 : 0;
        if (statement == Statement.NOT_BEGUN) {
            statement = word.equals("create") ? Statement.CREATE : Statement.OTHER;
        } else if (statement == Statement.CREATE && ROUTINES.contains(word)) {
            statement = Statement.ROUTINE;
        } else if (statement == Statement.CREATE && OTHER_OBJECTS.contains(word) && !previous.equals("current_user")) {
            statement = Statement.OTHER;
        } else if (statement == Statement.ROUTINE && dialect == Dialect.MYSQL) {
            passMysql(word);
        } else if (statement == Statement.ROUTINE && brackets == 0) {
            passPostgres(word);
        }
        previous = word;
    }

    /** A body begins with BEGIN ATOMIC, and each CASE in it has an END too. */
    private void passPostgres(String word) {
        if (word.equals("atomic") && previous.equals("begin")) {
            blocks = 1;
        } else if (blocks > 0) {
            blocks += word.equals("case") ? 1 : word.equals("end") ? -1 : 0;
        }
    }

    /** BEGIN and END are not reserved, so a column may have either name. */
    private void passMysql(String word) {
        boolean wrong = guess > 0 ? AFTER_A_COLUMN.contains(word) : OTHER_BLOCKS.contains(word);
        boolean mayEnd = previous.equals(";") || (guess > 0 && !wrong);
        blocks -= wrong ? guess : 0;
        guess = word.equals("begin") && !BEFORE_A_COLUMN.contains(previous)
                ? 1
                : word.equals("end") && blocks > 0 && mayEnd ? -1 : 0;
        blocks += guess;
    }
}
