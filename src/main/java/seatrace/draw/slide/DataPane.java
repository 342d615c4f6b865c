package seatrace.draw.slide;

import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Glyphs;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
import seatrace.draw.pane.View;
import seatrace.draw.seats.Counter;
import seatrace.draw.seats.RedisView;
import seatrace.draw.seats.ReplicaMap;
import seatrace.draw.seats.SeatMap;
import seatrace.draw.seats.SeatWords;
import seatrace.draw.tables.Bars;
import seatrace.draw.tables.Queues;
import seatrace.draw.tables.TableView;
import seatrace.io.Words;
import seatrace.trace.Header;
import seatrace.trace.TableSpec;
import seatrace.trace.history.Moment;

/** What is being sold: the seat map, the counter or the lesson's tables, under the running totals. */
public final class DataPane {
    private DataPane() {}

    static void draw(PaneBrush brush, Box box) {
        Header header = brush.moment.history().header();
        draw(brush, box, header.showsSeats() && brush.view.heat() ? "Heat" : Panel.MAP.title(header));
    }

    static String describe(Moment moment, View view) {
        return moment.history().header().tables().stream()
                .map(table -> switch (table.picture()) {
                    case SEAT_MAP ->
                        view.seat().isEmpty()
                                ? "choose a seat with the arrow keys"
                                : view.seat() + ", " + SeatWords.describe(moment, view.seat());
                    case COUNTER -> Words.number(moment.stock().left()) + " left";
                    case ROWS, BARS, QUEUE -> table.name();
                })
                .collect(Collectors.joining(". "));
    }

    public static void draw(PaneBrush brush, Box box, String title) {
        Moment moment = brush.moment;
        Header header = moment.history().header();
        double titleEnd = brush.panel(box, title);
        if (moment.history().header().clock().shown()) {
            titleEnd = wallClock(brush, titleEnd + 20, box.y() + Spacing.TITLE_LINE);
        }
        totals(
                brush,
                new Box(
                        titleEnd + Spacing.MEDIUM,
                        box.y(),
                        box.right() - Spacing.PANE_PADDING - brush.view.reserved() - titleEnd - Spacing.MEDIUM,
                        40),
                header);
        Box body = box.inset(Spacing.HEADER + 2, Spacing.PANE_PADDING, 8, Spacing.PANE_PADDING);
        if (moment.history().header().admit() > 0) {
            double width = body.width() * 0.36;
            Queues.waitingRoom(brush, new Box(body.x(), body.y(), width, body.height()));
            body = body.inset(0, 0, 0, width + Spacing.MEDIUM);
        }
        if (moment.history().header().database().redis() > 0) {
            double width = body.width() * 0.36;
            RedisView.draw(brush, body.inset(0, 0, 0, body.width() - width));
            body = body.inset(0, width + 10, 0, 0);
        }
        if (moment.history().header().database().replica()) {
            ReplicaMap.draw(brush, body.cell(1, 2, 1, Spacing.LARGE));
            brush.line(
                    Tone.LINE,
                    1,
                    body.centreX(),
                    body.y() + Spacing.SMALL,
                    body.centreX(),
                    body.bottom() - Spacing.TINY);
            body = body.cell(0, 2, 1, Spacing.LARGE);
        }
        List<TableSpec> tables = header.tables();
        ToDoubleFunction<TableSpec> share = table -> table.picture() == TableSpec.Picture.ROWS ? 1 : 1.4;
        double shares = tables.stream().mapToDouble(share).sum();
        double x = body.x();
        for (TableSpec table : tables) {
            Box part = new Box(
                    x,
                    body.y(),
                    (body.width() - Spacing.LARGE * (tables.size() - 1)) * share.applyAsDouble(table) / shares,
                    body.height());
            switch (table.picture()) {
                case SEAT_MAP -> SeatMap.draw(brush, part);
                case COUNTER -> Counter.draw(brush, part);
                case ROWS ->
                    brush.magnified(
                            part,
                            tableSize(moment, part, tables),
                            (larger, room) -> TableView.draw(larger, room, table.name()));
                case BARS -> Bars.draw(brush, part, table.name());
                case QUEUE -> Queues.table(brush, part, table.name(), table.states());
            }
            x = part.right() + Spacing.LARGE;
        }
    }

    /** Tables are drawn larger where all of them would still fit at the end of the race. */
    private static double tableSize(Moment moment, Box part, List<TableSpec> tables) {
        Moment end = moment.history().last();
        int rows = tables.stream()
                .mapToInt(table -> end.table(table.name()).total())
                .max()
                .orElse(0);
        int columns = tables.stream()
                .flatMap(table -> end.table(table.name()).rows().stream())
                .mapToInt(row -> row.cells().size())
                .max()
                .orElse(0);
        return part.height() >= 1.25 * (42 + 21 * rows) && part.width() >= 85 * columns ? 1.25 : 1;
    }

    private static double wallClock(PaneBrush brush, double x, double y) {
        Moment moment = brush.moment;
        String time = moment.timeOfDay(moment.clock());
        LocalTime hands = LocalTime.parse(time, DateTimeFormatter.ofPattern("H:mm[:ss]", Locale.ROOT));
        Point centre = new Point(x + 11, y);
        brush.frame(Box.around(centre.x(), y, 22, 22), 11, Tone.INK, 1.6, false);
        double turns = hands.toSecondOfDay() / 3600.0;
        brush.line(
                Tone.INK,
                1.6,
                false,
                List.of(
                        Glyphs.arc(centre, 5, turns / 12, turns / 12).get(0),
                        centre,
                        Glyphs.arc(centre, 8, turns, turns).get(0)));
        return brush.text(time, x + 29, y, TextStyle.CLOCK, Tone.INK);
    }

    private static void totals(PaneBrush brush, Box box, Header header) {
        Moment moment = brush.moment;
        Map<String, Long> totals = new LinkedHashMap<>();
        totals.put("waiting", (long) moment.graph().waits().size());
        if (header.showsSeats() || header.showsCounter()) {
            totals.put("oversold", moment.oversold());
        }
        if (header.showsSeats()) {
            totals.put("held", (long) moment.seatsThatAre(Moment.SeatState.HELD));
            totals.put(
                    "sold",
                    (long) moment.seatsThatAre(Moment.SeatState.SOLD)
                            + moment.seatsThatAre(Moment.SeatState.SOLD_TWICE));
        }
        double right = box.right();
        for (Map.Entry<String, Long> total : totals.entrySet()) {
            String number = Words.number(total.getValue());
            double labelWidth = brush.width(total.getKey(), TextStyle.SMALL);
            // Room for two digits, so that the labels stand still while the numbers count up.
            double width = labelWidth + 5 + Math.max(26, brush.width(number, TextStyle.TOTAL));
            if (right - width < box.x()) {
                return;
            }
            Tone tone = total.getKey().equals("oversold") && total.getValue() > 0 ? Tone.DANGER : Tone.INK;
            brush.rightAligned(
                    total.getKey(), right, box.centreY() + 3, TextStyle.SMALL, tone == Tone.DANGER ? tone : Tone.MUTED);
            brush.rightAligned(number, right - labelWidth - 5, box.centreY(), TextStyle.TOTAL, tone);
            right -= width + Spacing.LARGE;
        }
    }
}
