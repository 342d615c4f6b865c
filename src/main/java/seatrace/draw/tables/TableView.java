package seatrace.draw.tables;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.Grid;
import seatrace.draw.pane.PaneBrush;
import seatrace.trace.Event;
import seatrace.trace.Lock;
import seatrace.trace.LockTarget;
import seatrace.trace.Series;
import seatrace.trace.history.Moment;
import seatrace.trace.history.TableRows;

/** One of a lesson's own tables as committed, with this step's changes and each row's lock. */
public final class TableView {
    private static final Pattern TIMESTAMP = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT(\\d\\d:\\d\\d:\\d\\d).*");

    private TableView() {}

    public static void draw(PaneBrush brush, Box box, String name) {
        Moment moment = brush.moment;
        TableRows table = moment.table(name);
        double end = brush.text(
                brush.fit(name, TextStyle.CODE, box.width() - Spacing.MEDIUM),
                box.x() + Spacing.SMALL,
                box.y() + Spacing.HEADING_LINE,
                TextStyle.CODE,
                Tone.INK);
        for (Lock lock :
                moment.locksOn(new LockTarget.Table(name)).stream().limit(1).toList()) {
            String held = brush.fit(lock.holder() + " has " + lock.mode(), TextStyle.SMALL, box.right() - end - 14);
            brush.rightAligned(
                    held, box.right(), box.y() + Spacing.HEADING_LINE, TextStyle.SMALL, brush.toneOf(lock.holder()));
        }
        Box body = box.inset(18, 22, 0, 0);
        if (table.rows().isEmpty()) {
            brush.text(
                    brush.fit("no rows", TextStyle.BODY, body.width()),
                    body.x() + Spacing.SMALL,
                    body.y() + 14,
                    TextStyle.BODY,
                    Tone.MUTED);
            return;
        }
        List<String> columns = table.rows().stream()
                .flatMap(row -> row.cells().keySet().stream())
                .distinct()
                .limit(8)
                .toList();
        List<List<String>> cells = table.rows().stream()
                .map(row -> columns.stream()
                        .map(column -> TIMESTAMP
                                .matcher(row.cells().getOrDefault(column, ""))
                                .replaceAll("$1"))
                        .toList())
                .toList();
        Series<Event.Beat> beats = moment.history().beats();
        long stepBegan = beats.size() == 0 ? 0 : beats.time(Math.max(0, moment.step() - 1));
        Grid.draw(brush, body, columns, cells, table.total(), (index, column, line, cell) -> {
            TableRows.Row row = table.rows().get(index);
            String key = columns.get(column);
            if (row.changedAt() > stepBegan
                    && !Objects.equals(row.cells().get(key), row.before().get(key))) {
                brush.fill(cell, Spacing.RADIUS_HIGHLIGHT, Tone.MARK);
            }
            List<Lock> locks = moment.locksOn(row.id());
            if (column == columns.size() - 1 && !locks.isEmpty()) {
                brush.frame(
                        line.inset(1),
                        5,
                        brush.toneOf(locks.get(0).holder()),
                        2,
                        locks.get(0).inferred());
                brush.avatar(locks.get(0).holder(), new Point(line.right() + 11, line.centreY()), 8.5);
            }
            return Tone.INK;
        });
    }
}
