package seatrace.draw.seats;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.FanWords;
import seatrace.draw.pane.PaneBrush;
import seatrace.io.Words;
import seatrace.trace.Event;
import seatrace.trace.Lock;
import seatrace.trace.ScriptLine;
import seatrace.trace.SeatRow;
import seatrace.trace.Series;
import seatrace.trace.Ticketing;
import seatrace.trace.history.FanState;
import seatrace.trace.history.History;
import seatrace.trace.history.Moment;
import seatrace.trace.history.SeatLog;
import seatrace.venue.Seat;

/** The selected seat: its row, its history, and for a double sale the statements behind it. */
public final class SeatPane {

    private record Sent(long at, String fan, String sql, String result) {}

    private SeatPane() {}

    public static void draw(PaneBrush brush, Box box) {
        String seat = brush.view.seat();
        Moment moment = brush.moment;
        double titleEnd = brush.panel(box, "Seat " + seat);
        String row = moment.row(seat)
                .map(found -> "state = " + found.state() + " · fan = " + requireNonNullElse(found.fan(), "NULL")
                        + " · version = " + found.version()
                        + (found.heldUntil() == null ? "" : " · held_until = " + moment.timeOfDay(found.heldUntil())))
                .orElse("the row was deleted");
        Seat plan = moment.history().venue().find(seat).orElseThrow();
        row += (plan.category().isEmpty() ? "" : " · " + plan.category())
                + (plan.price() == null ? "" : " · " + plan.price().toPlainString());
        brush.text(
                brush.fit(row, TextStyle.CODE, box.right() - titleEnd - 60),
                titleEnd + Spacing.LARGE,
                box.y() + Spacing.TITLE_LINE,
                TextStyle.CODE,
                Tone.INK);
        Box body = box.inset(34, Spacing.PANE_PADDING, Spacing.SMALL, Spacing.PANE_PADDING);
        boolean twice = moment.state(seat) == Moment.SeatState.SOLD_TWICE;
        history(brush, twice ? new Box(body.x(), body.y(), body.width() * 0.29, body.height()) : body, seat);
        if (twice) {
            causes(brush, body.inset(0, 0, 0, body.width() * 0.3), seat);
        }
    }

    private static void history(PaneBrush brush, Box box, String seat) {
        Moment moment = brush.moment;
        SeatLog log = moment.history().seat(seat);
        TreeMap<Long, String> lines = new TreeMap<>();
        for (int i = 0; i < log.changes().countAt(moment.time()); i++) {
            SeatLog.Change change = log.changes().get(i);
            SeatRow row = change.row();
            String what = row == null
                    ? "deleted"
                    : "v" + row.version() + " " + row.state()
                            + (row.fan() == null ? "" : row.isSold() ? " to " + row.fan() : ", " + row.fan());
            lines.put(log.changes().time(i), what + (change.writer().isEmpty() ? "" : ", by " + change.writer()));
        }
        for (int i = 0; i < log.expiries().countAt(moment.time()); i++) {
            lines.put(log.expiries().time(i), "the hold ran out; no row changed");
        }
        Series<List<Lock>> locks = moment.history().locksOn(Ticketing.seat(seat));
        for (int i = 0; i < locks.countAt(moment.time()); i++) {
            if (!locks.get(i).isEmpty()) {
                lines.put(
                        locks.time(i),
                        "locked by "
                                + Words.list(
                                        locks.get(i).stream().map(Lock::holder).toList(), 3) + ", "
                                + locks.get(i).get(0).mode());
            }
        }
        brush.text(
                brush.fit(SeatWords.describe(moment, seat), TextStyle.SMALL_BOLD, box.width()),
                box.x(),
                box.y() + Spacing.LINE / 2,
                TextStyle.SMALL_BOLD,
                Tone.INK);
        List<Map.Entry<Long, String>> all = List.copyOf(lines.entrySet());
        int room = (int) (box.height() / Spacing.LINE) - 1;
        double y = box.y() + Spacing.LINE * 1.5;
        for (Map.Entry<Long, String> line : all.subList(Math.max(0, all.size() - Math.max(0, room)), all.size())) {
            brush.text(
                    brush.fit(when(moment, line.getKey()), TextStyle.TINY, 48), box.x(), y, TextStyle.TINY, Tone.MUTED);
            brush.text(
                    brush.fit(line.getValue(), TextStyle.SMALL, box.width() - 52),
                    box.x() + 52,
                    y,
                    TextStyle.SMALL,
                    Tone.INK);
            y += Spacing.LINE;
        }
    }

    private static String when(Moment moment, long time) {
        History history = moment.history();
        return history.axis().inSeconds()
                ? Words.span(history.axis().elapsed(time) / 1000)
                : "step " + history.beats().countAt(time);
    }

    /** The first two owners' statements about this seat, in the order in which the server answered them. */
    private static void causes(PaneBrush brush, Box box, String seat) {
        Moment moment = brush.moment;
        List<Sent> sent = new ArrayList<>();
        for (String owner : moment.owners(seat).stream().distinct().limit(2).toList()) {
            Series<FanState> log = moment.history().fan(owner);
            Event.StepStarted started = null;
            for (int i = 0; i < log.countAt(moment.time()); i++) {
                FanState state = log.get(i);
                if (state.cause() instanceof Event.StepStarted step) {
                    started = step;
                } else if (started != null
                        && !FanWords.result(state.cause()).isEmpty()
                        && state.scriptLine().kind() == ScriptLine.Kind.SQL) {
                    String sql = FanWords.withValues(state.scriptLine().text(), started.values());
                    if (sql.contains("'" + seat + "'")) {
                        sent.add(new Sent(log.time(i), owner, sql, FanWords.result(state.cause())));
                    }
                }
            }
        }
        sent.sort(Comparator.comparingLong(Sent::at));
        int room = (int) (box.height() / Spacing.LINE) - 1;
        String heading = sent.isEmpty()
                ? "The tickets came from outside the race"
                : "How it was sold twice"
                        + (sent.size() > room ? ": the first " + room + " of " + sent.size() + " statements" : "");
        brush.text(
                brush.fit(heading, TextStyle.SMALL_BOLD, box.width()),
                box.x(),
                box.y() + Spacing.LINE / 2,
                TextStyle.SMALL_BOLD,
                Tone.DANGER);
        double y = box.y() + Spacing.LINE * 1.5;
        for (Sent line : sent.subList(0, Math.max(0, Math.min(room, sent.size())))) {
            brush.text(
                    brush.fit(line.fan(), TextStyle.SMALL_BOLD, 50),
                    box.x(),
                    y,
                    TextStyle.SMALL_BOLD,
                    brush.toneOf(line.fan()));
            double resultStart = brush.rightAligned(line.result(), box.right(), y, TextStyle.TINY, Tone.MUTED);
            brush.text(
                    FanWords.shorten(brush, line.sql(), resultStart - box.x() - 62),
                    box.x() + 54,
                    y,
                    TextStyle.CODE,
                    Tone.INK);
            y += Spacing.LINE;
        }
    }
}
