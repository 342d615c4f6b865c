package seatrace.trace.history;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import seatrace.trace.Event;
import seatrace.trace.Series;
import seatrace.trace.TableSpec;

/** All that happened to the rows of one table on show. */
final class TableLog {
    final TableSpec spec;
    final RowIndex index = new RowIndex();
    final Series<TableRows.Row> changes = new Series<>();

    /** Each has one entry for each such change, which makes counting them over any stretch of time two searches. */
    final Series<TableRows.Row> inserts = new Series<>();

    final Series<TableRows.Row> deletes = new Series<>();

    /** Each column's longest value so far, in the table's order of columns. */
    final Map<String, String> longest = new LinkedHashMap<>();

    final Set<String> updatedColumns = new HashSet<>();

    /** Only for a table that is drawn as a queue. */
    final Map<String, Series<Integer>> byState = new HashMap<>();

    /** Only for a table that is drawn as bars. */
    final Series<BigDecimal> sum = new Series<>();

    TableLog(TableSpec spec) {
        this.spec = spec;
        spec.states().forEach(state -> byState.put(state, new Series<>()));
    }

    /** What the row said before is taken from this log, so that the counts cannot drift from the rows. */
    void add(long at, Event.RowChanged change) {
        TableRows.Row last = index.find(change.row().key())
                .flatMap(log -> log.versions().at(at))
                .filter(row -> !row.isDeleted())
                .orElse(null);
        Map<String, String> before = last == null ? Map.of() : last.cells();
        if (last == null && change.after().isEmpty()) {
            return;
        }
        TableRows.Row row =
                new TableRows.Row(change.row(), change.after(), before, last == null ? at : last.insertedAt(), at);
        index.add(row);
        changes.add(at, row);
        if (last == null) {
            inserts.add(at, row);
        } else if (row.isDeleted()) {
            deletes.add(at, row);
        }
        row.cells().forEach((column, text) -> {
            longest.merge(column, text, (old, next) -> next.length() > old.length() ? next : old);
            if (last != null && !text.equals(before.get(column))) {
                updatedColumns.add(column);
            }
        });
        countState(at, before, -1);
        countState(at, row.cells(), 1);
        if (spec.picture() == TableSpec.Picture.BARS) {
            sum.add(
                    at,
                    sum.last(BigDecimal.ZERO)
                            .add(TableRows.amount(spec, row.cells()))
                            .subtract(TableRows.amount(spec, before)));
        }
    }

    private void countState(long at, Map<String, String> cells, int by) {
        Series<Integer> count = byState.get(cells.get(TableRows.STATE));
        if (count != null) {
            count.add(at, count.last(0) + by);
        }
    }
}
