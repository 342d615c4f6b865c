package seatrace.race.reads;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import seatrace.engine.RowChange;
import seatrace.engine.TableInfo;
import seatrace.scenario.script.BoundSql;
import seatrace.sql.SqlSummary;
import seatrace.sql.WrittenColumns;
import seatrace.trace.LockTarget;
import seatrace.trace.RowWrite;
import seatrace.trace.StepRef;

/** A change to one row, and the statement that made it. */
record Write(StepRef step, Span span, BoundSql sql, TableInfo table, RowChange change) {
    /** As it was before the change; for an insert, the new row. */
    LockTarget.Row row() {
        return rowOf(isInsert() ? change.after() : change.before());
    }

    LockTarget.Row rowAfter() {
        return rowOf(change.after().isEmpty() ? change.before() : change.after());
    }

    private LockTarget.Row rowOf(Map<String, @Nullable String> cells) {
        return new LockTarget.Row(
                table.name(),
                table.identifyingColumns().stream()
                        .map(column -> requireNonNullElse(cells.get(column), ""))
                        .toList());
    }

    boolean isInsert() {
        return change.before().isEmpty();
    }

    boolean isUpdate() {
        return !isInsert() && !change.after().isEmpty();
    }

    /** Equal rows of a table without a key are separate rows. */
    boolean isOnRowOf(Write earlier) {
        return row().equals(earlier.rowAfter())
                && !(isInsert() && table.keyColumns().isEmpty());
    }

    /** Whether the row's values show that this came straight after the other, and not the other way round. */
    boolean followsByValue(Write other) {
        return isOnRowOf(other)
                && change.before().equals(other.change.after())
                && !other.change.before().equals(change.after());
    }

    /** The columns, in lower case, that it set without regard to what they held. */
    Set<String> overwrittenColumns() {
        Set<String> columns = change.changedColumns().stream()
                .map(column -> column.toLowerCase(Locale.ROOT))
                .collect(Collectors.toCollection(HashSet::new));
        // The text of a call, or of the statement that fired a trigger, does not say how the values came about.
        if (!isUpdate()
                || sql.summary().uses().stream()
                        .noneMatch(use -> use.access() != SqlSummary.Access.READ && table.isCalled(use.table()))) {
            return Set.of();
        }
        columns.addAll(WrittenColumns.of(sql.jdbc(), sql.summary().dialect(), table.columns())
                .keySet());
        columns.removeAll(WrittenColumns.relative(sql.jdbc(), sql.summary().dialect()));
        return columns;
    }

    RowWrite shown() {
        return new RowWrite(row(), shown(change.before()), shown(change.after()));
    }

    private static Map<String, String> shown(Map<String, @Nullable String> cells) {
        Map<String, String> texts = new LinkedHashMap<>();
        cells.forEach((column, text) -> texts.put(column, requireNonNullElse(text, "")));
        return texts;
    }

    /** In the order in which each row got them. A waiter's answer can reach us before that of the write that it waited for. */
    static List<Write> inOrder(Collection<Write> writes) {
        List<Write> sorted = new ArrayList<>();
        for (Write write : writes.stream()
                .sorted(Comparator.comparingLong(each -> each.span.answered()))
                .toList()) {
            int at = sorted.size();
            for (int i = sorted.size() - 1; i >= 0 && sorted.get(i).span.overlaps(write.span); i--) {
                if (!sorted.get(i).span.equals(write.span) && sorted.get(i).followsByValue(write)) {
                    at = i;
                }
            }
            sorted.add(at, write);
        }
        return sorted;
    }
}
