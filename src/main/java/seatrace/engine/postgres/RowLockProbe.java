package seatrace.engine.postgres;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import seatrace.engine.LockSnapshot;
import seatrace.trace.LockTarget;

/**
 * Finds locked rows. PostgreSQL keeps a row's lock in the row, not in {@code pg_locks}: the pgrowlocks extension reads
 * it from there, and without the extension we infer the holder from the row's {@code xmax}.
 */
final class RowLockProbe {
    /** What a mode is called when {@code xmax} is all we have. */
    private static final String UNKNOWN_MODE = "row lock";

    /** A locked row; {@code address} is its table and ctid, as a tuple lock names it. */
    record LockedRow(String address, LockSnapshot.Held held) {}

    private final Connection connection;
    private final Map<String, String> keyByTable = new TreeMap<>();
    private final @Nullable String extension;

    RowLockProbe(Connection connection) throws SQLException {
        this.connection = connection;
        try (Statement statement = connection.createStatement()) {
            try (ResultSet found = statement.executeQuery("SELECT extnamespace::regnamespace::text FROM pg_extension"
                    + " WHERE extname = 'pgrowlocks' AND has_schema_privilege(extnamespace, 'USAGE')")) {
                extension = found.next() ? found.getString(1) : null;
            }
            try (ResultSet tables = statement.executeQuery("""
                    SELECT relname, attname FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum = 1
                     WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r' AND relname <> 'seatrace_changes'
                    """)) {
                while (tables.next()) {
                    keyByTable.put(tables.getString(1), tables.getString(2));
                }
            }
        }
    }

    Set<String> tables() {
        return keyByTable.keySet();
    }

    /** Looks in {@code tables}; {@code sessionByXid} are the transactions in progress. */
    List<LockedRow> look(Collection<String> tables, Map<String, Integer> sessionByXid) throws SQLException {
        List<LockedRow> found = new ArrayList<>();
        for (String table : tables) {
            try (PreparedStatement query = query(table, sessionByXid.keySet());
                    ResultSet rows = query.executeQuery()) {
                while (rows.next()) {
                    String key = String.valueOf(rows.getString(1));
                    LockTarget target = new LockTarget.Row(table, List.of(key));
                    Integer session = sessionByXid.get(rows.getString(3));
                    if (session != null) {
                        String mode = extension == null ? UNKNOWN_MODE : mode(rows.getString(4));
                        found.add(new LockedRow(
                                table + rows.getString(2),
                                new LockSnapshot.Held(session, target, mode, extension == null)));
                    }
                }
            }
        }
        return found;
    }

    private PreparedStatement query(String table, Set<String> xids) throws SQLException {
        String name = PostgresProbe.quoted(table);
        String columns =
                "SELECT t." + PostgresProbe.quoted(keyByTable.getOrDefault(table, "id")) + "::text, t.ctid::text, ";
        PreparedStatement query = connection.prepareStatement(
                extension == null
                        ? columns + "t.xmax::text FROM " + name + " t WHERE t.xmax::text = ANY (?)"
                        : columns + "h.xid::text, h.mode FROM " + extension + ".pgrowlocks(?) l JOIN " + name
                                + " t ON t.ctid = l.locked_row, unnest(l.xids, l.modes) h(xid, mode)");
        query.setObject(1, extension == null ? xids.toArray(String[]::new) : name);
        return query;
    }

    /** pgrowlocks says "For Update" of a lock and "Update" of a write that took one. */
    private static String mode(String reported) {
        return "FOR " + reported.toUpperCase(Locale.ROOT).replaceFirst("^FOR ", "");
    }

    boolean hasExtension() {
        return extension != null;
    }
}
