package seatrace.engine.mysql;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import seatrace.engine.Sql;

/**
 * Finds one session's rows in the change tables before they are committed. Each row begins with its id and ends with its
 * session. Ids rise, so the last one that was taken says which are new.
 */
final class UncommittedWrites {
    @GuardedBy("this")
    private final Connection connection;

    /** The observer deletes what is committed, and may get to an autocommit write first. */
    @GuardedBy("this")
    private final List<List<String>> drained = new ArrayList<>();

    @GuardedBy("this")
    private final Map<Integer, BigInteger> lastTaken = new HashMap<>();

    private volatile boolean on;

    /** {@code connection} must be at read uncommitted. */
    UncommittedWrites(Connection connection) {
        this.connection = connection;
    }

    void turn(boolean to) {
        on = to;
    }

    /** For rows that are about to be deleted. */
    synchronized void keep(List<List<String>> rows) {
        if (on) {
            drained.addAll(rows.stream().filter(row -> !row.get(4).equals("0")).toList());
        }
    }

    /** {@code query} finds the session's rows, or is empty. */
    synchronized List<List<String>> takeNew(int session, String query) throws SQLException {
        Predicate<List<String>> own = row -> row.get(row.size() - 1).equals(Integer.toString(session));
        NavigableMap<BigInteger, List<String>> byId = new TreeMap<>();
        Stream.concat(
                        query.isEmpty() ? Stream.empty() : Sql.rows(connection, query).stream(),
                        drained.stream().filter(own))
                .forEach(row -> byId.put(new BigInteger(row.get(0)), row));
        drained.removeIf(own);
        NavigableMap<BigInteger, List<String>> news =
                byId.tailMap(lastTaken.getOrDefault(session, BigInteger.ZERO), false);
        if (!news.isEmpty()) {
            lastTaken.put(session, news.lastKey());
        }
        return List.copyOf(news.values());
    }
}
