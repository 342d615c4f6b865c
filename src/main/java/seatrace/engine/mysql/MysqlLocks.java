package seatrace.engine.mysql;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import seatrace.engine.Errors;
import seatrace.engine.LockSnapshot;
import seatrace.engine.Sql;
import seatrace.trace.LockTarget;

/** Reads who holds what and who waits for whom from {@code performance_schema}. The views are joined here, as the server's join is slow. */
final class MysqlLocks {
    // Table locks and waits come first, so that the limit cuts only locks that nobody waits for.
    private static final String LOCKS = """
            SELECT engine_lock_id, engine_transaction_id, thread_id, object_name, index_name, lock_type, lock_mode, lock_status, lock_data, event_id
              FROM performance_schema.data_locks WHERE object_schema = ? ORDER BY lock_type DESC, lock_status DESC LIMIT 2000
            """;
    private static final String WAITS =
            "SELECT requesting_engine_lock_id, blocking_engine_transaction_id FROM performance_schema.data_lock_waits";
    private static final String SESSIONS =
            "SELECT thread_id, processlist_id FROM performance_schema.threads WHERE processlist_db = ?";
    private static final String NAMED = """
            SELECT owner_thread_id, replace(object_name, concat(database(), ':'), ''), lock_type, lock_status, owner_event_id, object_type
              FROM performance_schema.metadata_locks
             WHERE object_type = 'USER LEVEL LOCK' OR object_type = 'TABLE' AND object_schema = ? AND object_name <> 'seatrace_changes'
            """;
    private static final Pattern LAST_VALUE = Pattern.compile("(?:'((?:[^']|'')*)'|([^,' ]+))\\s*$");

    private record Row(
            String id,
            String transaction,
            String thread,
            String table,
            String index,
            boolean onTable,
            String mode,
            boolean granted,
            String data,
            long event) {}

    private final Connection connection;
    private final String schema;

    MysqlLocks(Connection connection, String schema) throws SQLException {
        this.connection = connection;
        this.schema = schema;
        try {
            look(Set.of());
        } catch (SQLException e) {
            throw Errors.code(e).equals("1142")
                    ? new SQLException("the account needs SELECT on performance_schema.* to see locks", e)
                    : e;
        }
    }

    synchronized LockSnapshot look(Set<Integer> fans) throws SQLException {
        List<List<String>> waits = Sql.rows(connection, WAITS);
        List<Row> rows = Sql.rows(connection, LOCKS, schema).stream()
                .map(row -> new Row(
                        row.get(0),
                        row.get(1),
                        row.get(2),
                        row.get(3),
                        row.get(4),
                        row.get(5).equals("TABLE"),
                        row.get(6),
                        row.get(7).equals("GRANTED"),
                        row.get(8),
                        row.get(9).hashCode()))
                .toList();
        Map<String, Integer> byThread = new HashMap<>();
        Sql.rows(connection, SESSIONS, schema).stream()
                .filter(row -> !row.get(1).isEmpty())
                .forEach(row -> byThread.put(row.get(0), Integer.valueOf(row.get(1))));
        // The lock on an inserted row is written down by whoever runs into it, so only a table lock names its owner's
        // thread.
        Map<String, Integer> byTransaction = new HashMap<>();
        rows.stream()
                .filter(Row::onTable)
                .forEach(row -> Optional.ofNullable(byThread.get(row.thread()))
                        .ifPresent(session -> byTransaction.put(row.transaction(), session)));
        Map<String, List<Integer>> blockers = waits.stream()
                .collect(Collectors.groupingBy(
                        wait -> wait.get(0),
                        Collectors.flatMapping(
                                wait -> Stream.ofNullable(byTransaction.get(wait.get(1))), Collectors.toList())));
        List<LockSnapshot.Held> held = new ArrayList<>();
        List<LockSnapshot.Waiting> waiting = new ArrayList<>();
        Set<Integer> others = new HashSet<>();
        for (Row row : rows) {
            Integer session = byTransaction.get(row.transaction());
            if (session == null || row.onTable() || row.table().equals("seatrace_changes")) {
                continue;
            }
            others.add(session);
            String key = LAST_VALUE
                    .matcher(row.data())
                    .results()
                    .map(found -> requireNonNullElse(found.group(1), found.group(2)))
                    .findFirst()
                    .orElse("");
            InnoLock lock =
                    new InnoLock(row.table(), row.index(), row.data().startsWith("supremum") ? "" : key, row.mode());
            if (!row.granted() && blockers.containsKey(row.id())) {
                waiting.add(new LockSnapshot.Waiting(
                        session,
                        blockers.get(row.id()),
                        lock.targets().get(0),
                        lock.words(),
                        row.id().hashCode() + (row.event() << 32),
                        0));
            } else if (row.granted()
                    && row.index().equals("PRIMARY")
                    && !row.mode().contains("INSERT")) {
                lock.targets().forEach(target -> held.add(new LockSnapshot.Held(session, target, lock.words(), false)));
            }
        }
        named(byThread, held, waiting);
        others.removeAll(fans);
        return new LockSnapshot(
                held, waiting, others.stream().collect(Collectors.toMap(session -> session, session -> "client")));
    }

    /** Every statement takes a lock on its table's definition; it is worth showing only when somebody waits for that. */
    private void named(Map<String, Integer> byThread, List<LockSnapshot.Held> held, List<LockSnapshot.Waiting> waiting)
            throws SQLException {
        List<List<String>> rows = Sql.rows(connection, NAMED, schema).stream()
                .filter(row -> byThread.containsKey(row.get(0)))
                .toList();
        for (List<String> row : rows) {
            int session = requireNonNull(byThread.get(row.get(0)));
            List<List<String>> rivals = rows.stream()
                    .filter(other -> other.get(1).equals(row.get(1))
                            && other.get(5).equals(row.get(5))
                            && !other.get(0).equals(row.get(0)))
                    .toList();
            String mode = row.get(2).replace('_', ' ');
            LockTarget target = row.get(5).equals("TABLE")
                    ? new LockTarget.Table(row.get(1))
                    : new LockTarget.Advisory(row.get(1), true);
            if (row.get(3).equals("PENDING")) {
                waiting.add(new LockSnapshot.Waiting(
                        session,
                        rivals.stream()
                                .filter(other -> mode.equals("EXCLUSIVE")
                                        ? other.get(3).equals("GRANTED")
                                        : other.get(2).equals("EXCLUSIVE"))
                                .map(other -> requireNonNull(byThread.get(other.get(0))))
                                .toList(),
                        target,
                        mode,
                        row.get(4).hashCode(),
                        0));
            } else if (target instanceof LockTarget.Advisory
                    || rivals.stream().anyMatch(other -> other.get(3).equals("PENDING"))) {
                held.add(new LockSnapshot.Held(session, target, mode, false));
            }
        }
    }

    /** Empty too for an account without the PROCESS privilege. */
    synchronized List<LockSnapshot.Waiting> brokenCycle(int victim) throws SQLException {
        try {
            return DeadlockReport.cycle(
                    Sql.rows(connection, "SHOW ENGINE INNODB STATUS").get(0).get(2), victim);
        } catch (SQLException e) {
            if (Errors.code(e).equals("1227")) {
                return List.of();
            }
            throw e;
        }
    }
}
