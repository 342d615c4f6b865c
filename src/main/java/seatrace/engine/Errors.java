package seatrace.engine;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;
import seatrace.io.Heap;

/** What the servers' errors mean to a race. */
public final class Errors {
    private static final String OUR_TIMEOUT = "timed out: Seatrace cancelled the statement";

    private Errors() {}

    /** The words for a statement that ran past the scenario's limit. */
    public static String timedOut(String limit) {
        return OUR_TIMEOUT + " after " + limit + "; raise statement-limit in the scenario to allow more";
    }

    public static boolean isOurTimeout(String words) {
        return words.startsWith(OUR_TIMEOUT);
    }

    /** MySQL's number, or else the SQLSTATE. */
    public static String code(SQLException error) {
        return error.getErrorCode() > 0
                ? Integer.toString(error.getErrorCode())
                : requireNonNullElse(error.getSQLState(), "XX000");
    }

    /** The server's own sentence, without the driver's trimmings. */
    public static String words(SQLException error) {
        ServerErrorMessage server = error instanceof PSQLException ours ? ours.getServerErrorMessage() : null;
        return String.valueOf(server == null ? error.getMessage() : server.getMessage());
    }

    /** How many lines into {@code sql} the server says the fault is. */
    public static int lineOffset(SQLException error, String sql) {
        ServerErrorMessage server = error instanceof PSQLException ours ? ours.getServerErrorMessage() : null;
        int position = server == null ? 0 : Math.min(server.getPosition(), sql.length());
        return (int) sql.chars().limit(position).filter(c -> c == '\n').count();
    }

    public static boolean isDeadlock(String code) {
        return code.equals("40P01") || code.equals("1213") || code.equals("3058");
    }

    /**
     * Whether PostgreSQL's 40001 is over what serializable transactions read and wrote, and not over one row's newer version.
     * It goes by the server's source file, as the words may be in any language.
     */
    public static boolean isOverDependencies(SQLException error) {
        ServerErrorMessage server = error instanceof PSQLException ours ? ours.getServerErrorMessage() : null;
        return server != null && String.valueOf(server.getFile()).endsWith("predicate.c");
    }

    /** A deadlock over named locks (3058) rolls nothing back, so it is the script's to handle. */
    public static boolean isWorthRetrying(String code) {
        return code.equals("40P01") || code.equals("1213") || code.equals("40001");
    }

    /** Whether the statement itself is wrong, as opposed to a constraint or a timeout being its way to lose a race. */
    public static boolean isMistake(String code, String words) {
        return code.matches("42...|0A000|22P02|1052|1054|1064|1136|1142|1146|1305")
                || isOurTimeout(words)
                || (code.equals("REDIS") && words.matches("(NOPERM|ERR (unknown|wrong number|syntax)).*"));
    }

    public static boolean isLockTimeout(SQLException error) {
        return code(error).equals("55P03") || code(error).equals("1205");
    }

    /** Whether a blocked statement that fails this way gave up by itself: a timeout or a cancel. */
    public static boolean endsWaitEarly(String code) {
        return code.matches("55P03|57014|25P04|1205|1317|3024");
    }

    public static boolean isConnectionLost(SQLException error) {
        return requireNonNullElse(error.getSQLState(), "").matches("(08|57P).*");
    }

    /** PostgreSQL's driver closes its connection at a result that is too large, which is no fault of the server's. */
    public static boolean isTooLarge(SQLException error) {
        return Heap.ranOut(error) || String.valueOf(error.getMessage()).contains("maxResultBuffer");
    }

    /** Why a server could not be reached or used, in a clause. */
    public static String reason(SQLException error) {
        Throwable cause = error.getCause();
        while (cause != null && !(cause instanceof IOException)) {
            cause = cause.getCause();
        }
        return cause == null || cause instanceof UnknownHostException
                ? words(error).lines().findFirst().orElse("")
                : requireNonNullElse(cause.getMessage(), "the connection was closed");
    }
}
