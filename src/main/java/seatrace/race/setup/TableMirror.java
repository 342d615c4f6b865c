package seatrace.race.setup;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import seatrace.engine.RowChange;
import seatrace.trace.Event;

/**
 * One table's rows as the trace has them. Changes from its trigger are applied on trial: they are kept if they fit, and undone
 * if they do not or if a reading of the table says otherwise.
 */
public final class TableMirror<K, V> {
    /** Rows can share a key where a table has no primary key. They are numbered from 1. */
    private record Slot<K>(K key, int nth) {}

    private final RowFormat<K, V> format;
    private Map<Slot<K>, V> rows = new LinkedHashMap<>();
    /** What stood in each slot that has changed since the last {@link #keep}. */
    private final Map<Slot<K>, Optional<V>> undo = new HashMap<>();

    TableMirror(RowFormat<K, V> format) {
        this.format = format;
        format.assumedRows().forEach((key, value) -> rows.put(new Slot<>(key, 1), value));
    }

    private TableMirror(TableMirror<K, V> other) {
        format = other.format;
        rows.putAll(other.rows);
    }

    TableMirror<K, V> copy() {
        return new TableMirror<>(this);
    }

    public String table() {
        return format.table();
    }

    /** Several only in a table without a primary key, and then they are equal. */
    List<V> rowsOf(K key) {
        V first = rows.get(new Slot<>(key, 1));
        return first == null ? List.of() : Collections.nCopies(count(rows, key), first);
    }

    /** Returns false if the change starts from a row that is not here as it says. */
    public boolean apply(RowChange change, Consumer<Event> events) {
        K oldKey = change.before().isEmpty() ? null : format.key(change.before());
        K newKey = change.after().isEmpty() ? null : format.key(change.after());
        if (oldKey != null) {
            Slot<K> slot = new Slot<>(oldKey, count(rows, oldKey));
            if (!format.value(change.before()).equals(rows.get(slot))) {
                return false;
            }
            if (oldKey.equals(newKey)) {
                set(slot, format.value(change.after()), change.writer(), events);
                return true;
            }
            set(slot, null, change.writer(), events);
        }
        if (newKey != null) {
            V value = format.value(change.after());
            int others = count(rows, newKey);
            // Only equal rows can share a key, so an earlier row of this key has gone unnoticed.
            if (others > 0 && !value.equals(rows.get(new Slot<>(newKey, 1)))) {
                return false;
            }
            set(new Slot<>(newKey, others + 1), value, change.writer(), events);
        }
        return !change.isUnknown();
    }

    private void set(Slot<K> slot, @Nullable V value, String writer, Consumer<Event> events) {
        V before = value == null ? rows.remove(slot) : rows.put(slot, value);
        undo.putIfAbsent(slot, Optional.ofNullable(before));
        format.event(slot.key(), slot.nth(), before, value, writer).ifPresent(events);
    }

    public void keep() {
        undo.clear();
    }

    public void undo() {
        undo.forEach((slot, before) -> before.ifPresentOrElse(value -> rows.put(slot, value), () -> rows.remove(slot)));
        undo.clear();
    }

    public boolean matches(List<Map<String, @Nullable String>> reading) {
        return rows.equals(slots(reading));
    }

    /** Takes the table as it was read. The rows that went come first, so that no seat has two tickets on the way. */
    public List<Event> replace(List<Map<String, @Nullable String>> reading) {
        Map<Slot<K>, V> old = rows;
        rows = slots(reading);
        List<Event> events = new ArrayList<>();
        old.forEach((slot, value) -> {
            if (!rows.containsKey(slot)) {
                format.event(slot.key(), slot.nth(), value, null, "").ifPresent(events::add);
            }
        });
        rows.forEach((slot, value) -> {
            if (!value.equals(old.get(slot))) {
                format.event(slot.key(), slot.nth(), old.get(slot), value, "").ifPresent(events::add);
            }
        });
        return events;
    }

    private Map<Slot<K>, V> slots(List<Map<String, @Nullable String>> reading) {
        Map<Slot<K>, V> slots = new LinkedHashMap<>();
        for (Map<String, @Nullable String> cells : reading) {
            K key = format.key(cells);
            if (key != null) {
                slots.put(new Slot<>(key, count(slots, key) + 1), format.value(cells));
            }
        }
        return slots;
    }

    /** The slots of a key are filled from 1 with no gap, so doubling and halving find the last. */
    private int count(Map<Slot<K>, V> slots, K key) {
        int step = 1;
        while (slots.containsKey(new Slot<>(key, step))) {
            step *= 2;
        }
        int count = step / 2;
        for (step /= 4; step > 0; step /= 2) {
            count += slots.containsKey(new Slot<>(key, count + step)) ? step : 0;
        }
        return count;
    }
}
