package seatrace.engine.postgres;

import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import seatrace.engine.Errors;
import seatrace.engine.LockSnapshot;
import seatrace.engine.Schema;
import seatrace.trace.LockTarget;

/** Reads who holds what and who waits for whom from the server's lock views. */
final class LockProbe {
    // This query touches none of the race's tables, so it cannot queue behind a lock on one.
    private static final String LOCKS = """
            SELECT l.pid, l.locktype, l.mode, l.granted, c.relname, l.page, l.tuple, l.objid, l.transactionid::text,
                   (extract(epoch FROM l.waitstart) * 1e6)::bigint,
                   (extract(epoch FROM clock_timestamp() - l.waitstart) * 1e6)::bigint,
                   CASE WHEN NOT l.granted THEN pg_blocking_pids(l.pid) END
              FROM pg_locks l
              LEFT JOIN pg_class c ON c.oid = l.relation AND c.relnamespace = current_schema()::regnamespace AND c.relkind = 'r'
             WHERE l.pid <> pg_backend_pid() AND l.locktype NOT IN ('extend', 'page')
               AND (NOT l.granted OR c.oid IS NOT NULL OR l.locktype IN ('transactionid', 'advisory'))
            UNION ALL
            SELECT pid, 'snapshot', 'DEFERRABLE', false, NULL, NULL, NULL, NULL, NULL,
                   (extract(epoch FROM query_start) * 1e6)::bigint,
                   (extract(epoch FROM clock_timestamp() - query_start) * 1e6)::bigint,
                   pg_safe_snapshot_blocking_pids(pid)
              FROM pg_stat_get_activity(NULL) WHERE wait_event = 'SafeSnapshot'
            """;

    /** The lock on a tuple that a waiter takes, by the row lock that it is waiting for. */
    private static final Map<String, String> ROW_MODES = Map.of(
            "AccessShareLock", "FOR KEY SHARE",
            "RowShareLock", "FOR SHARE",
            "ExclusiveLock", "FOR NO KEY UPDATE",
            "AccessExclusiveLock", "FOR UPDATE");

    private record Row(
            int session,
            String type,
            String mode,
            boolean granted,
            String table,
            String address,
            long key,
            String xid,
            long began,
            long age,
            List<Integer> blockers) {}

    private final Connection connection;
    private final RowLockProbe rowLocks;
    private List<RowLockProbe.LockedRow> lockedRows = List.of();

    LockProbe(Connection connection) throws SQLException {
        this.connection = connection;
        rowLocks = new RowLockProbe(connection);
    }

    LockSnapshot look(Set<Integer> fans, boolean thorough) throws SQLException {
        List<Row> all = readLocks();
        Set<Integer> involved = new HashSet<>(fans);
        all.stream().filter(row -> !row.table().isEmpty()).forEach(row -> involved.add(row.session()));
        List<Row> rows =
                all.stream().filter(row -> involved.contains(row.session())).toList();
        lookAtRows(thorough || rows.stream().anyMatch(row -> !row.granted()) ? rows : List.of());
        List<LockSnapshot.Held> held = new ArrayList<>(
                lockedRows.stream().map(RowLockProbe.LockedRow::held).toList());
        List<LockSnapshot.Waiting> waiting = new ArrayList<>();
        Set<String> contestedTables = rows.stream()
                .filter(row -> !row.granted() && row.type().equals("relation"))
                .map(Row::table)
                .collect(Collectors.toSet());
        for (Row row : rows) {
            // The server stamps a wait a moment after it begins; the next look will have it.
            if (!row.granted() && !row.blockers().isEmpty() && row.began() != 0) {
                waiting.add(waiting(row, rows));
                involved.addAll(row.blockers());
            } else if (row.granted() && (row.type().equals("advisory") || isNotableTableLock(row, contestedTables))) {
                held.add(new LockSnapshot.Held(row.session(), target(row), mode(row), false));
            }
        }
        involved.removeAll(fans);
        return new LockSnapshot(held, waiting, involved.isEmpty() ? Map.of() : programs(involved));
    }

    /** Every statement takes a weak lock on its table; it is worth showing only when somebody waits for the table. */
    private static boolean isNotableTableLock(Row row, Set<String> contested) {
        return row.type().equals("relation")
                && (contested.contains(row.table())
                        || !row.mode()
                                .matches("AccessShareLock|RowShareLock|RowExclusiveLock|ShareUpdateExclusiveLock"));
    }

    private void lookAtRows(List<Row> rows) throws SQLException {
        Map<String, Integer> sessionByXid = new HashMap<>();
        Set<String> written = new TreeSet<>();
        Set<String> barred = new HashSet<>();
        for (Row row : rows) {
            if (row.type().equals("transactionid") && row.granted()) {
                sessionByXid.put(row.xid(), row.session());
            } else if (row.type().equals("relation") && row.mode().equals("AccessExclusiveLock")) {
                barred.add(row.table());
            } else if (row.type().equals("relation") && row.mode().startsWith("Row")) {
                written.add(row.table());
            }
        }
        written.retainAll(rowLocks.tables());
        written.removeAll(barred);
        // Where we cannot look, a row stays locked for as long as its holder's transaction lasts.
        List<RowLockProbe.LockedRow> stillHeld = lockedRows.stream()
                .filter(row -> sessionByXid.containsValue(row.held().session()))
                .toList();
        try {
            lockedRows = Stream.concat(
                            rowLocks.look(written, sessionByXid).stream(),
                            stillHeld.stream()
                                    .filter(row -> barred.stream()
                                            .anyMatch(table -> row.address().startsWith(table + "("))))
                    .toList();
        } catch (SQLException e) {
            if (Errors.isConnectionLost(e)) {
                throw e;
            }
            lockedRows = stillHeld;
        }
    }

    private LockSnapshot.Waiting waiting(Row row, List<Row> rows) {
        LockTarget target = target(row);
        String mode = mode(row);
        if (row.type().equals("transactionid") || row.type().equals("tuple")) {
            Optional<Row> tuple = rows.stream()
                    .filter(other ->
                            other.session() == row.session() && other.type().equals("tuple"))
                    .findFirst();
            mode = tuple.map(lock -> ROW_MODES.get(lock.mode())).orElse(null);
            target = tuple.flatMap(lock -> lockedRows.stream()
                            .filter(locked -> locked.address().equals(lock.address()))
                            .findFirst())
                    .map(locked -> locked.held().target())
                    .orElse(null);
        }
        return new LockSnapshot.Waiting(row.session(), row.blockers(), target, mode, row.began(), row.age());
    }

    private static LockTarget target(Row row) {
        return switch (row.type()) {
            case "relation" ->
                row.table().isEmpty() ? new LockTarget.Unnamed("a table") : new LockTarget.Table(row.table());
            case "advisory" -> new LockTarget.Advisory(Long.toString(row.key()), false);
            case "snapshot" -> new LockTarget.Unnamed("a safe snapshot");
            default -> new LockTarget.Unnamed("a " + row.type() + " lock");
        };
    }

    /** "AccessShareLock" as SQL spells it: ACCESS SHARE. */
    private static String mode(Row row) {
        return row.mode()
                .replace("Lock", "")
                .replaceAll("(?<=[a-z])(?=[A-Z])", " ")
                .toUpperCase(Locale.ROOT);
    }

    private List<Row> readLocks() throws SQLException {
        List<Row> rows = new ArrayList<>();
        try (PreparedStatement query = connection.prepareStatement(LOCKS);
                ResultSet result = query.executeQuery()) {
            while (result.next()) {
                String table = requireNonNullElse(result.getString(5), "");
                java.sql.Array blockers = result.getArray(12);
                if (!table.equals("seatrace_changes") && !result.getString(3).equals("SIReadLock")) {
                    rows.add(new Row(
                            result.getInt(1),
                            result.getString(2),
                            result.getString(3),
                            result.getBoolean(4),
                            table,
                            table + "(" + result.getInt(6) + "," + result.getInt(7) + ")",
                            result.getLong(8),
                            requireNonNullElse(result.getString(9), ""),
                            result.getLong(10),
                            result.getLong(11),
                            blockers == null
                                    ? List.of()
                                    : Stream.of((Integer[]) blockers.getArray())
                                            .distinct()
                                            .toList()));
                }
            }
        }
        return rows;
    }

    /** What each outside session calls itself. Ours that are not a fan's are left out. */
    private Map<Integer, String> programs(Set<Integer> sessions) throws SQLException {
        Map<Integer, String> programs = new HashMap<>();
        try (PreparedStatement query = connection.prepareStatement(
                "SELECT pid, application_name FROM pg_stat_activity WHERE pid = ANY (?) AND datname IS NOT NULL"
                        + " AND backend_type IS DISTINCT FROM 'autovacuum worker'")) {
            query.setObject(1, sessions.stream().mapToInt(Integer::intValue).toArray());
            try (ResultSet result = query.executeQuery()) {
                while (result.next()) {
                    String program = requireNonNullElse(result.getString(2), "");
                    if (!program.equals(Schema.OBSERVER) && !program.equals(Schema.FAN)) {
                        programs.put(result.getInt(1), program.isEmpty() ? "client" : program);
                    }
                }
            }
        }
        return programs;
    }

    boolean readsRowLocks() {
        return rowLocks.hasExtension();
    }
}
