package seatrace.race.observe;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import seatrace.engine.DatabaseProbe;
import seatrace.engine.RowChange;
import seatrace.race.fans.StatementGate;
import seatrace.race.setup.RaceDatabase;
import seatrace.race.setup.TableMirror;
import seatrace.trace.Event;

/**
 * Keeps the trace's rows equal to the committed ones. Triggers report each change at little cost, and reading the tables whole
 * catches what they miss: a cascade on MySQL, a table made again, triggers turned off.
 */
final class RowTracker {
    /** Reading may take one part in this many of the time: when triggers are in doubt, and as a mere precaution. */
    private static final int SHARE_IN_DOUBT = 4;

    private static final int SHARE_AS_PRECAUTION = 50;
    private static final long PRECAUTION_NANOS = 1_000_000_000;
    private static final int MAX_LOOKS_HELD_BACK = 10;

    /** How much depends on this look. */
    enum Need {
        /** A crowd is running, so read only what is in doubt, and not too often. */
        CROWD,
        /** The next caption depends on it. */
        STEP,
        /** The verdict depends on it, so read everything. */
        VERDICT
    }

    private record Noted(TableMirror<?, ?> mirror, Event event) {}

    private final DatabaseProbe probe;
    private final StatementGate gate;
    private final boolean hasTriggers;
    private final List<TableMirror<?, ?>> mirrors;
    private final List<RowChange> pending = new ArrayList<>();
    /** Those whose triggers have reported something that does not fit, until they are read. */
    private final Set<TableMirror<?, ?>> stale = new HashSet<>();

    private final Set<String> dropped = new TreeSet<>();
    private boolean hasOutsideWriter;
    private long finishedAtReading;
    private long readAt = System.nanoTime();
    private long readingNanos;
    private int looksHeldBack;
    private boolean behind;
    private boolean current;

    RowTracker(RaceDatabase database, StatementGate gate) {
        this.gate = gate;
        probe = database.probe();
        hasTriggers = database.hasTriggers();
        mirrors = database.openingMirrors();
        readingNanos = database.readingNanos();
    }

    /** What has been committed since the last time. {@code barred} are the tables that may not be touched now. */
    List<Event> update(Set<String> barred, Need need) throws SQLException {
        long finished = gate.finished();
        current = false;
        pending.addAll(probe.drain(barred));
        hasOutsideWriter |= pending.stream().anyMatch(change -> !change.writer().isEmpty());
        boolean inDoubt =
                !stale.isEmpty() || (triggersMayMiss() && (finished != finishedAtReading || !pending.isEmpty()));
        long sinceReading = System.nanoTime() - readAt;
        boolean due =
                switch (need) {
                    case VERDICT -> true;
                    case STEP ->
                        inDoubt || sinceReading > Math.max(PRECAUTION_NANOS, SHARE_AS_PRECAUTION * readingNanos);
                    case CROWD -> inDoubt && hasTriggers && sinceReading > SHARE_IN_DOUBT * readingNanos;
                };
        boolean readable = mirrors.stream().anyMatch(mirror -> !barred.contains(mirror.table()));
        behind = inDoubt && !hasTriggers && !due;
        if (due && readable) {
            return read(barred, finished);
        }
        // A change in doubt could show a double sale that never was, so it waits for the reading that is soon to come.
        if (inDoubt && (readable || ++looksHeldBack < MAX_LOOKS_HELD_BACK)) {
            return List.of();
        }
        List<Event> events = applyPending(Map.of());
        if (!stale.isEmpty() && readable) {
            events.addAll(read(barred, finished));
        } else {
            current = !inDoubt && stale.isEmpty() && Collections.disjoint(barred, tables());
        }
        return events;
    }

    /** After an update that failed half way, nothing is trusted until it has been read. */
    void missedUpdate() {
        stale.addAll(mirrors);
    }

    private boolean triggersMayMiss() {
        return !hasTriggers
                || hasOutsideWriter
                || probe.triggersMissChanges()
                || !gate.schemaChanges().isEmpty();
    }

    private List<Event> read(Set<String> barred, long finished) throws SQLException {
        long start = System.nanoTime();
        DatabaseProbe.Reading reading = probe.read(tables(), barred);
        pending.addAll(reading.changes());
        Map<String, List<Map<String, @Nullable String>>> rows = new HashMap<>(reading.tables());
        dropped.clear();
        tables().stream().filter(table -> !probe.tables().containsKey(table)).forEach(dropped::add);
        dropped.forEach(table -> rows.put(table, List.of()));
        List<Event> events = applyPending(rows);
        // A table that was barred is still in doubt, and is read as soon as its lock has gone.
        finishedAtReading = Collections.disjoint(barred, tables()) ? finished : -1;
        current = finishedAtReading >= 0;
        looksHeldBack = 0;
        readAt = System.nanoTime();
        readingNanos = readAt - start;
        return events;
    }

    /** The triggers' account has each version of a row, so it is used wherever it leads to the rows that were read. */
    private List<Event> applyPending(Map<String, List<Map<String, @Nullable String>>> readings) {
        List<Noted> noted = new ArrayList<>();
        for (RowChange change : pending) {
            for (TableMirror<?, ?> mirror : mirrors) {
                if (mirror.table().equals(change.table())
                        && !stale.contains(mirror)
                        && !mirror.apply(change, event -> noted.add(new Noted(mirror, event)))) {
                    stale.add(mirror);
                }
            }
        }
        pending.clear();
        List<Event> corrections = new ArrayList<>();
        for (TableMirror<?, ?> mirror : mirrors) {
            List<Map<String, @Nullable String>> reading = readings.get(mirror.table());
            if (!stale.contains(mirror) && (reading == null || mirror.matches(reading))) {
                mirror.keep();
                continue;
            }
            mirror.undo();
            noted.removeIf(each -> each.mirror().equals(mirror));
            if (reading != null) {
                corrections.addAll(mirror.replace(reading));
                stale.remove(mirror);
            }
        }
        return Stream.concat(noted.stream().map(Noted::event), corrections.stream())
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** Whether the last update took in all that had been committed when it began. */
    boolean isCurrent() {
        return current;
    }

    List<String> tables() {
        return mirrors.stream().map(TableMirror::table).distinct().toList();
    }

    /** The tables of which the trace is known to be behind. */
    List<String> outOfDate() {
        return behind ? tables() : stale.stream().map(TableMirror::table).toList();
    }

    /** The followed tables that were not there at the last reading. */
    Set<String> dropped() {
        return Collections.unmodifiableSet(dropped);
    }
}
