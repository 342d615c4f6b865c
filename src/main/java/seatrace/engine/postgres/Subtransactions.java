package seatrace.engine.postgres;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import seatrace.engine.Sql;

/**
 * Says which session a transaction id belongs to. A row locked after a savepoint carries the id of a subtransaction, and that
 * id leaves {@code pg_locks} when the savepoint is released. No view links it to its session then, so we remember the link, or
 * else find the only session that it can be.
 */
final class Subtransactions {
    // A session is still while it is idle, or blocked in one and the same wait.
    private static final String STILL_SINCE = """
            SELECT a.pid, coalesce(l.waitstart, a.state_change)::text FROM pg_stat_activity a LEFT JOIN pg_locks l ON l.pid = a.pid AND NOT l.granted
            WHERE a.pid = ANY (?) AND (a.state <> 'active' OR l.waitstart IS NOT NULL)
            """;

    private final Connection connection;
    /** The ids in {@code pg_locks} at the last look. */
    private Map<String, Integer> open = Map.of();
    /** For each id that has been seen, the id of its session's top transaction, which stays in {@code pg_locks}. */
    private final Map<String, String> topOf = new HashMap<>();
    /** Since when each session has been still: as of this look, and as of the last one that read all locked rows. */
    private Map<Integer, String> stillSince = Map.of();

    private Map<Integer, String> stillSinceAtFullLook = Map.of();

    Subtransactions(Connection connection) {
        this.connection = connection;
    }

    /** SQL that says whether the 32-bit id in a text is of a running transaction, or of a released part of one. */
    static String isInProgress(String xid) {
        return "pg_xact_status(((pg_snapshot_xmax(pg_current_snapshot())::text::bigint >> 32 << 32) + " + xid
                + "::bigint)::text::xid8) = 'in progress'";
    }

    /** Call it before the rows are read. */
    void note(List<LockRow> locks) throws SQLException {
        open = openXids(locks);
        Map<Integer, String> tops = tops(open);
        open.forEach((xid, session) -> topOf.put(xid, requireNonNull(tops.get(session))));
        topOf.values().removeIf(top -> !open.containsKey(top));
        stillSince = tops.isEmpty() ? Map.of() : stillSessions(tops.keySet());
    }

    void allRowsRead() {
        stillSinceAtFullLook = stillSince;
    }

    Optional<Integer> sessionOf(String xid) {
        return Optional.ofNullable(topOf.get(xid)).map(open::get);
    }

    boolean isOpen(String xid) {
        return open.containsKey(xid);
    }

    String[] knownXids() {
        return topOf.keySet().toArray(String[]::new);
    }

    /**
     * Places the ids that are new on rows of {@code relation}. The owner began before the id was drawn, has the weak lock on the
     * table, and has not been still ever since the rows were last read.
     */
    void place(Set<String> xids, PostgresCatalog.Relation relation, PostgresCatalog catalog) throws SQLException {
        List<String> unknown =
                xids.stream().filter(xid -> !topOf.containsKey(xid)).toList();
        if (unknown.isEmpty()) {
            return;
        }
        // Read again, as the owner may have begun since the first reading.
        List<LockRow> locks = LockRow.readAll(connection, catalog);
        Map<Integer, String> tops = tops(openXids(locks));
        Map<Integer, String> still = stillSessions(tops.keySet());
        List<String> candidates = locks.stream()
                .filter(row -> row.allowsRowLocks() && relation.equals(row.relation()))
                .map(LockRow::session)
                .distinct()
                .filter(session -> !still.containsKey(session)
                        || !Objects.equals(still.get(session), stillSinceAtFullLook.get(session)))
                .flatMap(session -> Stream.ofNullable(tops.get(session)))
                .toList();
        // One that is still running now was running then, so its owner is among the candidates.
        for (String xid :
                Sql.column(connection, "SELECT x FROM unnest(?::text[]) x WHERE " + isInProgress("x"), (Object)
                        unknown.toArray(String[]::new))) {
            List<String> earlier = candidates.stream()
                    .filter(top -> Long.parseLong(top) < Long.parseLong(xid))
                    .toList();
            if (earlier.size() == 1) {
                topOf.put(xid, earlier.get(0));
            }
        }
    }

    private static Map<String, Integer> openXids(List<LockRow> locks) {
        Map<String, Integer> sessions = new HashMap<>();
        locks.stream()
                .filter(row ->
                        row.is("transactionid") && row.granted() && row.mode().equals("ExclusiveLock"))
                .forEach(row -> sessions.put(row.id(), row.session()));
        return sessions;
    }

    /** A session's top transaction gets its id before any of its subtransactions. */
    private static Map<Integer, String> tops(Map<String, Integer> xids) {
        Map<Integer, String> tops = new HashMap<>();
        xids.forEach((xid, session) ->
                tops.merge(session, xid, (one, other) -> Long.parseLong(one) < Long.parseLong(other) ? one : other));
        return tops;
    }

    private Map<Integer, String> stillSessions(Set<Integer> sessions) throws SQLException {
        return Sql.rows(connection, STILL_SINCE, (Object)
                        sessions.stream().mapToInt(Integer::intValue).toArray())
                .stream()
                .collect(Collectors.toMap(row -> Integer.valueOf(row.get(0)), row -> row.get(1), (one, other) -> one));
    }
}
