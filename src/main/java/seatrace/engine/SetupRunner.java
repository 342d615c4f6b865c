package seatrace.engine;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.time.Duration;
import seatrace.io.BadInputException;
import seatrace.io.SourceLine;
import seatrace.sql.Setup;
import seatrace.sql.SetupStatement;

/** Sends a setup's statements one by one, within one time limit, and reports a failure at its file and line. */
public final class SetupRunner {
    /** Something to send for a statement, which may take this many seconds. */
    public interface Sending {
        void within(int seconds) throws SQLException;
    }

    /** Says where a statement failed and why, as one engine reports it. */
    public interface Blame {
        BadInputException of(SetupStatement statement, SQLException error);
    }

    private final Connection session;
    private final Duration limit;
    private final Blame blame;
    private final long deadline;

    public SetupRunner(Connection session, Duration limit, Blame blame) {
        this.session = session;
        this.limit = limit;
        this.blame = blame;
        deadline = System.nanoTime() + limit.toNanos();
    }

    /** A dump names schemas and settings of its own, which on the user's server would be the user's real ones. */
    public static void refuseDump(Setup setup) {
        SourceLine dump = setup.dump();
        if (dump != null) {
            throw refusal(dump, "is a dump");
        }
    }

    public static BadInputException refusal(SourceLine place, String does) {
        return place.error("this setup " + does + ", so it could change your server outside the race's own schema;"
                + " run it on the private server, without --db or 'Use my own server'");
    }

    public static BadInputException failure(SourceLine place, String words) {
        return place.error("the setup failed: " + words);
    }

    /** Runs {@code sql} on behalf of {@code statement}. */
    public void run(SetupStatement statement, String sql) throws SQLException {
        run(statement, seconds -> execute(sql, seconds));
    }

    public void run(SetupStatement statement, Sending sending) throws SQLException {
        if (secondsLeft() <= 0) {
            throw timeout(statement);
        }
        try {
            sending.within(secondsLeft());
        } catch (SQLException e) {
            if (e instanceof SQLTimeoutException || (Errors.code(e).equals("57014") && secondsLeft() <= 0)) {
                throw timeout(statement);
            }
            if (Errors.isConnectionLost(e)) {
                throw e;
            }
            throw blame.of(statement, e);
        }
    }

    public void execute(String sql, int seconds) throws SQLException {
        try (Statement statement = session.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.setQueryTimeout(seconds);
            statement.execute(sql);
        }
    }

    private int secondsLeft() {
        return (int) Math.ceil((deadline - System.nanoTime()) / 1e9);
    }

    private BadInputException timeout(SetupStatement statement) {
        return statement
                .place()
                .error("the setup timed out at this statement, after " + limit.toSeconds()
                        + " s in all; a longer 'statement-limit' gives it more time");
    }
}
