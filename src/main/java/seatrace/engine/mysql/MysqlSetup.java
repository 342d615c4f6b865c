package seatrace.engine.mysql;

import static seatrace.sql.SetupStatement.pattern;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import seatrace.engine.Errors;
import seatrace.engine.SetupRunner;
import seatrace.io.BadInputException;
import seatrace.sql.Setup;
import seatrace.sql.SetupStatement;

/** Runs a setup on MySQL, without the parts of a dump that are about the server that it came from. */
final class MysqlSetup {
    private static final String NAME = "(`[^`]*+`|'[^']*+'|\"[^\"]*+\"|[\\w.%$-]++)";
    private static final Pattern OTHER_DATABASE = pattern("use\\b|(create|drop) (database|schema)\\b"
            + "|alter (database|schema) (?!(default|character|charset|collate)\\b)");
    private static final Pattern OF_ITS_SERVER = pattern(
            "set (@@)?(global[. ]gtid_purged|(session[. ])?sql_log_bin)\\b|change (master|replication source) ");
    private static final Pattern HAS_DEFINER = pattern("(create|alter) (or replace )?(algorithm ?= ?\\w+ )?definer\\b");
    private static final Pattern DEFINER = pattern("definer\\s*=\\s*" + NAME + "(@" + NAME + "|\\(\\))?");
    private static final Pattern ROUTINE = pattern("create (definer ?= ?\\S+ )?(procedure|function|trigger|event) ");
    // In every language, a syntax error quotes the text from the fault on, and then gives the line.
    private static final String SYNTAX_ERROR = "1064";
    private static final Pattern AT_LINE = Pattern.compile("(?<=')[^'\\d]*(\\d{1,9})[^'\\d]*$");
    private static final Pattern AT_THE_END = Pattern.compile("[^']''" + AT_LINE.pattern());

    private final SetupRunner runner;
    private final boolean onPrivateServer;

    MysqlSetup(Connection session, Duration limit, boolean onPrivateServer) {
        this.onPrivateServer = onPrivateServer;
        runner = new SetupRunner(session, limit, MysqlSetup::blame);
    }

    void run(Setup setup) throws SQLException {
        if (!onPrivateServer) {
            SetupRunner.refuseDump(setup);
            for (SetupStatement statement : setup.statements()) {
                if (statement.startsWith(OTHER_DATABASE)) {
                    throw SetupRunner.refusal(statement.place(), "makes, changes or chooses a database");
                }
            }
        }
        Deque<SetupStatement> rest = new ArrayDeque<>(setup.statements());
        while (!rest.isEmpty()) {
            SetupStatement statement = rest.remove();
            if (!onPrivateServer || !(statement.startsWith(OTHER_DATABASE) || statement.startsWith(OF_ITS_SERVER))) {
                runner.run(statement, seconds -> send(statement, rest, seconds));
            }
            if (rest.isEmpty()) {
                runner.run(statement, "COMMIT; UNLOCK TABLES");
            }
        }
    }

    /** A routine's body may be a bare IF or loop, and only the server knows which of the next semicolons ends it. */
    private void send(SetupStatement statement, Deque<SetupStatement> rest, int seconds) throws SQLException {
        StringBuilder sql = new StringBuilder(portable(statement));
        while (true) {
            try {
                runner.execute(sql.toString(), seconds);
                return;
            } catch (SQLException e) {
                if (rest.isEmpty()
                        || !statement.startsWith(ROUTINE)
                        || !Errors.code(e).equals(SYNTAX_ERROR)
                        || !AT_THE_END.matcher(Errors.words(e)).find()) {
                    throw e;
                }
                SetupStatement next = rest.remove();
                int gap = next.place().line()
                        - statement.place().line()
                        - (int) sql.toString().lines().count()
                        + 1;
                sql.append(';').append("\n".repeat(Math.max(0, gap))).append(next.sql());
            }
        }
    }

    private String portable(SetupStatement statement) {
        if (onPrivateServer && statement.startsWith(HAS_DEFINER)) {
            return DEFINER.matcher(statement.sql()).replaceFirst("DEFINER=CURRENT_USER");
        }
        // Dumps of MySQL 5.7 set this mode, which later versions refuse.
        return statement.summary().keyword().equals("set")
                ? statement.sql().replaceAll("NO_AUTO_CREATE_USER,|,?NO_AUTO_CREATE_USER", "")
                : statement.sql();
    }

    private static BadInputException blame(SetupStatement statement, SQLException error) {
        String words = Errors.words(error);
        Matcher line = AT_LINE.matcher(words);
        boolean hasLine = Errors.code(error).equals(SYNTAX_ERROR) && line.find();
        return SetupRunner.failure(
                statement.place().down(hasLine ? Integer.parseInt(line.group(1)) - 1 : 0),
                (hasLine ? words.substring(0, line.start()) : words).replaceAll("\\s*\\R\\s*", " "));
    }
}
