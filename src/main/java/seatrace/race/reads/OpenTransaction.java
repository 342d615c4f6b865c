package seatrace.race.reads;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import seatrace.engine.Session;
import seatrace.scenario.script.BoundSql;
import seatrace.sql.SqlSummary;
import seatrace.sql.SqlToken;
import seatrace.sql.StatementKind;

/** What the engines' rules say of a session's transaction while it is open: its snapshot and its savepoints. */
final class OpenTransaction {
    private record Savepoint(String name, int writes) {}

    private final int id;
    private final String fan;
    private final Session session;
    private final boolean mysql;
    private final List<Savepoint> savepoints = new ArrayList<>();
    private @Nullable Span snapshot;

    OpenTransaction(int id, String fan, Session session, boolean mysql) {
        this.id = id;
        this.fan = fan;
        this.session = session;
        this.mysql = mysql;
    }

    int id() {
        return id;
    }

    String fan() {
        return fan;
    }

    Session session() {
        return session;
    }

    /** PostgreSQL takes it at the first statement that could read anything, and MySQL at the first plain read of a table. */
    boolean takesSnapshot(SqlSummary sql, String level, long sent) {
        boolean reads =
                switch (sql.kind()) {
                    case BEGIN -> mysql && sql.names().contains("snapshot");
                    case COMMIT, ROLLBACK, SET, SAVEPOINT, RELEASE_SAVEPOINT, ROLLBACK_TO_SAVEPOINT, LOCK_TABLE ->
                        false;
                    case READ -> mysql ? !sql.uses().isEmpty() : !sql.keyword().equals("show");
                    default -> !mysql;
                };
        boolean keepsOne = level.equals("repeatable read") || (!mysql && level.equals("serializable"));
        boolean takes =
                reads && keepsOne && snapshot == null && session.isInTransaction() && !session.isInFailedTransaction();
        if (takes) {
            snapshot = new Span(sent, Long.MAX_VALUE);
        }
        return takes;
    }

    void answered(Span statement) {
        if (snapshot != null && snapshot.sent() == statement.sent()) {
            snapshot = statement;
        }
    }

    /** Without a snapshot of the transaction's, each statement has its own. */
    Span snapshotOr(Span statement) {
        return requireNonNullElse(snapshot, statement);
    }

    Read.Manner mannerOf(StatementKind kind, String level) {
        if (session.id() < 0) {
            return Read.Manner.ON_REPLICA;
        }
        if (session.isInTransaction()
                && (kind == StatementKind.LOCKING_READ || (mysql && level.equals("serializable")))) {
            return Read.Manner.LOCKING;
        }
        return mysql && level.equals("read uncommitted") ? Read.Manner.DIRTY : Read.Manner.PLAIN;
    }

    /** Follows the savepoints, and returns how many of the {@code writes} so far still stand after this statement. */
    int writesKept(BoundSql sql, int writes) {
        StatementKind kind = sql.summary().kind();
        if (kind != StatementKind.SAVEPOINT
                && kind != StatementKind.RELEASE_SAVEPOINT
                && kind != StatementKind.ROLLBACK_TO_SAVEPOINT) {
            return writes;
        }
        String name = SqlToken.split(sql.jdbc(), sql.summary().dialect()).stream()
                .filter(SqlToken::isName)
                .reduce((one, next) -> next)
                .orElseThrow()
                .text();
        int at = savepoints.stream().map(Savepoint::name).toList().lastIndexOf(name);
        if (kind == StatementKind.SAVEPOINT) {
            savepoints.add(new Savepoint(name, writes));
        } else if (at >= 0) {
            int then = savepoints.get(at).writes();
            boolean releases = kind == StatementKind.RELEASE_SAVEPOINT;
            savepoints.subList(releases ? at : at + 1, savepoints.size()).clear();
            return releases ? writes : then;
        }
        return writes;
    }

    /** After an error: whether none of its writes can still be committed. */
    boolean isLost() {
        return !session.isInTransaction()
                || session.isBroken()
                || (session.isInFailedTransaction() && savepoints.isEmpty());
    }
}
