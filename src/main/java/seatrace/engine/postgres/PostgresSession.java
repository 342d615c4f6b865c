package seatrace.engine.postgres;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.OffsetDateTime;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;
import seatrace.engine.DbSession;
import seatrace.engine.Untyped;

/** A fan's session on PostgreSQL. */
final class PostgresSession extends DbSession {
    private final BaseConnection driver;

    private PostgresSession(Connection pooled, BaseConnection driver, int id) {
        super(pooled, driver, id);
        this.driver = driver;
    }

    static DbSession of(Connection pooled, boolean onReplica) throws SQLException {
        BaseConnection driver = pooled.unwrap(BaseConnection.class);
        return new PostgresSession(pooled, driver, driver.getBackendPID() * (onReplica ? -1 : 1));
    }

    @Override
    protected void bind(PreparedStatement statement, int index, @Nullable Object value) throws SQLException {
        if (value instanceof Untyped untyped) {
            statement.setObject(index, untyped.text(), Types.OTHER);
        } else {
            statement.setObject(index, value);
        }
    }

    @Override
    protected @Nullable Object other(ResultSet result, int column) throws SQLException {
        return result.getMetaData().getColumnTypeName(column).equals("timestamptz")
                ? result.getObject(column, OffsetDateTime.class)
                : new Untyped(result.getString(column));
    }

    @Override
    public boolean isInTransaction() {
        return driver.getTransactionState() != TransactionState.IDLE;
    }

    @Override
    public boolean isInFailedTransaction() {
        return driver.getTransactionState() == TransactionState.FAILED;
    }

    @Override
    public void cancel() throws SQLException {
        driver.cancelQuery();
    }

    @Override
    public void cut() {
        driver.getQueryExecutor().abort();
    }

    @Override
    public boolean isBroken() {
        return driver.getQueryExecutor().isClosed();
    }
}
