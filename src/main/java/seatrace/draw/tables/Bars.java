package seatrace.draw.tables;

import java.util.List;
import java.util.stream.Stream;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
import seatrace.io.Words;
import seatrace.trace.LockTarget;
import seatrace.trace.history.Moment;
import seatrace.trace.history.TableRows;

/** A table as a bar for each row: its first column names the bar, and its second gives the height. */
public final class Bars {
    private Bars() {}

    public static void draw(PaneBrush brush, Box box, String table) {
        Moment moment = brush.moment;
        List<TableRows.Row> rows = moment.table(table).rows();
        double most = Math.max(
                1,
                Stream.concat(
                                rows.stream(),
                                moment.history().at(moment.history().start()).table(table).rows().stream())
                        .mapToDouble(Bars::value)
                        .max()
                        .orElse(0));
        String total = table + ": "
                + Words.figure(rows.stream().mapToDouble(Bars::value).sum()) + " in "
                + Words.count(moment.table(table).total(), "row");
        brush.text(
                brush.fit(total, TextStyle.BODY, box.width()),
                box.x(),
                box.y() + Spacing.HEADING_LINE,
                TextStyle.BODY,
                Tone.MUTED);
        double pitch = Math.min(120, box.width() / Math.max(1, rows.size()));
        Box field = box.inset(50, 0, 18, (box.width() - pitch * rows.size()) / 2);
        for (int i = 0; i < rows.size() && field.height() > 10; i++) {
            String key = rows.get(i).cells().values().stream().findFirst().orElse("");
            double value = value(rows.get(i));
            Box slot = new Box(field.x() + i * pitch + pitch * 0.12, field.y(), pitch * 0.76, field.height());
            brush.fill(slot, Spacing.RADIUS_BAR, value <= 0 ? Tone.DANGER_WASH : Tone.WASH);
            if (value > 0) {
                brush.fill(slot.foot(slot.height() * value / most), Spacing.RADIUS_BAR, Tone.SOLD);
            }
            Tone tone = value <= 0 ? Tone.DANGER : Tone.INK;
            brush.centred(
                    brush.firstThatFits(TextStyle.SMALL_BOLD, pitch - 2, Words.figure(value)),
                    slot.centreX(),
                    slot.y() - 10,
                    TextStyle.SMALL_BOLD,
                    tone);
            brush.centred(
                    brush.fit(key, TextStyle.TINY, pitch - 2),
                    slot.centreX(),
                    slot.bottom() + 10,
                    TextStyle.TINY,
                    Tone.MUTED);
            LockTarget row = rows.get(i).id();
            moment.locksOn(row).stream()
                    .findFirst()
                    .ifPresent(lock ->
                            brush.frame(slot, Spacing.RADIUS_BAR, brush.toneOf(lock.holder()), 2.5, lock.inferred()));
            long waiting = moment.graph().waits().stream()
                    .filter(wait -> wait.target().equals(row))
                    .count();
            if (waiting > 0) {
                brush.centred(
                        brush.firstThatFits(TextStyle.TINY_BOLD, pitch - 2, waiting + " waiting", "+" + waiting),
                        slot.centreX(),
                        slot.y() - 25,
                        TextStyle.TINY_BOLD,
                        Tone.DANGER);
            }
        }
    }

    private static double value(TableRows.Row row) {
        return row.cells().values().stream()
                .skip(1)
                .findFirst()
                .filter(text -> text.matches("-?\\d{1,15}(\\.\\d+)?"))
                .map(Double::parseDouble)
                .orElse(0.0);
    }
}
