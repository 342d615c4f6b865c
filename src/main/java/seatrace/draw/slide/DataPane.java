package seatrace.draw.slide;

import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
import seatrace.draw.story.BeliefCards;
import seatrace.draw.tables.Bars;
import seatrace.draw.tables.FigureColumn;
import seatrace.draw.tables.Queues;
import seatrace.draw.tables.TableSheet;
import seatrace.draw.tables.TableView;
import seatrace.io.Words;
import seatrace.trace.Header;
import seatrace.trace.TableSpec;
import seatrace.trace.Ticketing;
import seatrace.trace.history.Doors;
import seatrace.trace.history.Moment;

/** What is being sold: the seat map, the counter or the lesson's tables, under the running totals. */
public final class DataPane {
    private DataPane() {}

    static void draw(PaneBrush brush, Box box) {
        Header header = brush.moment.history().header();
        draw(brush, box, header.showsSeats() && brush.view.heat() ? "Heat" : Panel.MAP.title(header));
    }

    /** Whether the race has nothing for this pane. */
    static boolean isEmpty(Header header) {
        return header.tables().isEmpty()
                && header.admit() == 0
                && header.database().redis() == 0
                && !header.clock().shown();
    }

    static String describe(Moment moment, View view) {
        return moment.history().header().tables().stream()
                        .map(table -> switch (table.picture()) {
                            case SEAT_MAP ->
                                view.seat().isEmpty()
                                        ? SeatWords.describeAll(moment)
                                        : view.seat() + ", " + SeatWords.describe(moment, view.seat());
                            case COUNTER -> Words.number(moment.stock().left()) + " left";
                            case ROWS, BARS, QUEUE -> TableView.describe(moment, table.name());
                        })
                        .collect(Collectors.joining(
                                ". ",
                                "",
                                moment.unreadTables().isEmpty()
                                        ? ""
                                        : ". Not read while locked: " + Words.list(moment.unreadTables())))
                + FigureColumn.describe(moment);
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
        if (isEmpty(header)) {
            brush.centred("No table is shown", body.centreX(), body.centreY(), TextStyle.BODY, Tone.MUTED);
        }
        body = FigureColumn.draw(brush, body);
        body = BeliefCards.draw(brush, body);
        if (moment.history().header().admit() > 0) {
            double width = body.width() * 0.36;
            Queues.waitingRoom(brush, new Box(body.x(), body.y(), width, body.height()));
            body = body.inset(0, 0, 0, width + Spacing.MEDIUM);
        }
        if (moment.history().header().database().redis() > 0) {
            double width = body.width() * (header.tables().isEmpty() ? 1 : 0.36);
            RedisView.draw(brush, body.inset(0, 0, 0, body.width() - width));
            body = body.inset(0, width + 10, 0, 0);
        }
        if (header.database().replica() && header.sellsTickets()) {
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
        tables(brush, body, header.tables());
        if (moment.history().round().doors(moment) == Doors.COUNTDOWN) {
            countdown(brush, body);
        }
    }

    private static void countdown(PaneBrush brush, Box body) {
        double size = Math.min(body.width(), body.height()) * 0.7;
        brush.fill(Box.around(body.centreX(), body.centreY(), size, size), size, Tone.INK);
        String seconds = Long.toString(brush.moment.history().round().secondsToGo(brush.moment.time()));
        brush.centred(seconds, body.centreX(), body.centreY(), TextStyle.bold(size * 0.62), Tone.PANEL);
    }

    /** Tables with a picture of their own stand side by side. Those drawn as rows share the place of the first of them. */
    private static void tables(PaneBrush brush, Box body, List<TableSpec> tables) {
        List<String> asRows = tables.stream()
                .filter(table -> table.picture() == TableSpec.Picture.ROWS)
                .map(TableSpec::name)
                .toList();
        List<TableSpec> parts = tables.stream()
                .filter(table -> asRows.indexOf(table.name()) <= 0)
                .toList();
        ToDoubleFunction<TableSpec> share =
                table -> table.picture() == TableSpec.Picture.ROWS ? Math.min(2.4, 1.3 * asRows.size()) : 1.4;
        double shares = parts.stream().mapToDouble(share).sum();
        double x = body.x();
        for (TableSpec table : parts) {
            Box part = new Box(
                    x,
                    body.y(),
                    (body.width() - Spacing.LARGE * (parts.size() - 1)) * share.applyAsDouble(table) / shares,
                    body.height());
            switch (table.picture()) {
                case SEAT_MAP -> SeatMap.draw(brush, belowNotice(brush, part, table));
                case COUNTER -> Counter.draw(brush, belowNotice(brush, part, table));
                case ROWS -> TableSheet.draw(brush, part, asRows);
                case BARS -> Bars.draw(brush, part, table.name());
                case QUEUE -> Queues.table(brush, part, table.name(), table.states());
            }
            x = part.right() + Spacing.LARGE;
        }
    }

    /** Says so if the tables behind a ticket picture are not being read, and returns the room that is left. */
    private static Box belowNotice(PaneBrush brush, Box box, TableSpec table) {
        List<String> unread = unreadBehind(brush.moment, table);
        if (unread.isEmpty()) {
            return box;
        }
        String notice = brush.firstThatFits(
                TextStyle.SMALL_BOLD,
                box.width(),
                Words.list(unread) + ": not read while locked",
                "not read while locked",
                "not read");
        brush.text(notice, box.x(), box.y() + Spacing.HEADING_LINE - 2, TextStyle.SMALL_BOLD, Tone.DANGER);
        return box.inset(14, 0, 0, 0);
    }

    private static List<String> unreadBehind(Moment moment, TableSpec table) {
        return Stream.of(table.name(), Ticketing.TICKETS)
                .filter(moment.unreadTables()::contains)
                .toList();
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
