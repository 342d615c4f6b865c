package seatrace.engine.postgres;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;

/** A pooled connection as a fan uses it: in autocommit, so that the script's own BEGIN and COMMIT decide. */
public final class Session {
    private static final int MAX_ROWS_KEPT = 50;
    private static final Pattern COUNTS_ROWS = Pattern.compile("(?i)^\\W*(insert|update|delete|merge|with)\\b");

    /**
     * What a statement returned.
     *
     * @param count rows returned or changed, or -1 for a statement such as BEGIN
     * @param rows the first rows of a result
     */
    public record Answer(long count, List<String> columns, List<List<@Nullable Object>> rows) {
        public static final Answer NOTHING = new Answer(-1, List.of(), List.of());
    }

    private final Connection pooled;
    private final BaseConnection driver;
    private final int id;

    public Session(Connection pooled) throws SQLException {
        this.pooled = pooled;
        driver = pooled.unwrap(BaseConnection.class);
        id = driver.getBackendPID();
    }

    public Connection pooled() {
        return pooled;
    }

    /** The server's name for this session in its lock views. */
    public int id() {
        return id;
    }

    public Answer run(String sql, List<@Nullable Object> values) throws SQLException {
        try (PreparedStatement statement = driver.prepareStatement(sql)) {
            for (int i = 0; i < values.size(); i++) {
                if (values.get(i) instanceof Untyped untyped) {
                    statement.setObject(i + 1, untyped.text(), Types.OTHER);
                } else {
                    statement.setObject(i + 1, values.get(i));
                }
            }
            if (!statement.execute()) {
                long changed = statement.getLargeUpdateCount();
                return changed > 0 || (sql.length() > "ROLLBACK".length() && COUNTS_ROWS.matcher(sql).lookingAt())
                        ? new Answer(changed, List.of(), List.of())
                        : Answer.NOTHING;
            }
            try (ResultSet result = statement.getResultSet()) {
                return read(result);
            }
        }
    }

    private static Answer read(ResultSet result) throws SQLException {
        ResultSetMetaData shape = result.getMetaData();
        List<String> columns = new ArrayList<>();
        for (int i = 1; i <= shape.getColumnCount(); i++) {
            columns.add(shape.getColumnLabel(i).toLowerCase(Locale.ROOT));
        }
        List<List<@Nullable Object>> rows = new ArrayList<>();
        long count = 0;
        while (result.next()) {
            if (count++ < MAX_ROWS_KEPT) {
                List<@Nullable Object> row = new ArrayList<>();
                for (int i = 1; i <= columns.size(); i++) {
                    row.add(value(result, i));
                }
                rows.add(row);
            }
        }
        return new Answer(count, columns, rows);
    }

    private static @Nullable Object value(ResultSet result, int column) throws SQLException {
        Object value = result.getObject(column);
        if (value == null || value instanceof Number || value instanceof Boolean || value instanceof String) {
            return value;
        }
        return result.getMetaData().getColumnTypeName(column).equals("timestamptz")
                ? result.getObject(column, OffsetDateTime.class)
                : new Untyped(result.getString(column));
    }

    public boolean isInTransaction() {
        return driver.getTransactionState() != TransactionState.IDLE;
    }

    public boolean isInFailedTransaction() {
        return driver.getTransactionState() == TransactionState.FAILED;
    }

    static boolean isInTransaction(Connection connection) throws SQLException {
        return connection.unwrap(BaseConnection.class).getTransactionState() != TransactionState.IDLE;
    }

    /** Rolls back if a transaction is open. A session that cannot is broken, which rolls back too. */
    public void rollBack() {
        try {
            if (!isBroken() && isInTransaction()) {
                run("ROLLBACK", List.of());
            }
        } catch (SQLException e) {
            cut();
        }
    }

    /** Asks the server to end the statement under way. The session and its transaction stay. */
    public void cancel() throws SQLException {
        driver.cancelQuery();
    }

    /** Drops the socket, as a crash would. */
    public void cut() {
        driver.getQueryExecutor().abort();
    }

    public boolean isBroken() {
        return driver.getQueryExecutor().isClosed();
    }
}
