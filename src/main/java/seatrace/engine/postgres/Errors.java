package seatrace.engine.postgres;

import static java.util.Objects.requireNonNullElse;

import java.sql.SQLException;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** What PostgreSQL's errors mean to a race. */
public final class Errors {
    private Errors() {}

    public static String code(SQLException error) {
        return requireNonNullElse(error.getSQLState(), "XX000");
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
        return code.equals("40P01");
    }

    public static boolean isWorthRetrying(String code) {
        return isDeadlock(code) || code.equals("40001");
    }

    public static boolean isLockTimeout(SQLException error) {
        return code(error).equals("55P03");
    }

    public static boolean isConnectionLost(SQLException error) {
        return code(error).startsWith("08") || code(error).startsWith("57P");
    }
}
