package seatrace.draw.seats;

import java.util.List;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Glyphs;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
import seatrace.io.Words;
import seatrace.trace.Lock;
import seatrace.trace.SeatRow;
import seatrace.trace.history.Moment;

/** One seat. Each state has its own shape as well as its own colour. */
final class SeatMark {
    /** Below this size a seat is only a dot of colour. */
    private static final double GLYPH_SIZE = 9;

    private SeatMark() {}

    static void draw(PaneBrush brush, Box box, String seat) {
        Moment moment = brush.moment;
        Moment.SeatState state = moment.state(seat);
        List<Lock> locks = moment.locksOnSeat(seat);
        if (state == Moment.SeatState.HELD) {
            held(brush, box, moment.holdShareLeft(seat), box.width() >= 40 ? timeLeft(moment, seat) : "");
        } else if (state != Moment.SeatState.FREE || locks.isEmpty()) {
            plain(brush, box, state, moment.tickets(seat).size());
            if (state == Moment.SeatState.FREE && !moment.tickets(seat).isEmpty()) {
                // The row says free, and there is a ticket for it all the same.
                Glyphs.tick(brush, new Point(box.centreX(), box.centreY()), box.width() * 0.5, Tone.SOLD);
            }
        }
        if (!locks.isEmpty()) {
            locked(
                    brush,
                    box,
                    brush.toneOf(locks.get(0).holder()),
                    locks.get(0).inferred(),
                    state == Moment.SeatState.FREE);
        }
    }

    /** Drawn after all seats, as a badge reaches over its neighbours. */
    static void badge(PaneBrush brush, Box box, String seat) {
        double radius = Math.max(6.5, Math.min(12, box.width() * 0.27));
        List<String> holders = brush.moment.locksOnSeat(seat).stream()
                .map(Lock::holder)
                .distinct()
                .limit(box.width() > 40 ? 3 : 1)
                .toList();
        for (int i = 0; i < holders.size() && box.width() >= 14; i++) {
            Point centre = new Point(box.right() - radius * 0.2 - i * radius * 2.1, box.y() + radius * 0.1);
            brush.fill(Box.around(centre.x(), centre.y(), 2 * radius + 2.5, 2 * radius + 2.5), radius + 2, Tone.PANEL);
            brush.avatar(holders.get(i), centre, radius);
        }
    }

    static void plain(PaneBrush brush, Box box, Moment.SeatState state, int tickets) {
        double size = box.width();
        double radius = size * 0.24;
        Point centre = new Point(box.centreX(), box.centreY());
        if (size < GLYPH_SIZE) {
            brush.fill(
                    box,
                    0,
                    state == Moment.SeatState.SOLD
                            ? Tone.SOLD
                            : state == Moment.SeatState.SOLD_TWICE ? Tone.DANGER : Tone.OUTLINE);
            return;
        }
        switch (state) {
            case SOLD -> {
                brush.fill(box, radius, Tone.SOLD);
                Glyphs.tick(brush, centre, size * 0.5, Tone.ON_COLOUR);
            }
            case SOLD_TWICE -> {
                double far = size * 0.55;
                double near = size * 0.26;
                brush.fill(
                        Tone.DANGER,
                        List.of(
                                centre.plus(-near, -far),
                                centre.plus(near, -far),
                                centre.plus(far, -near),
                                centre.plus(far, near),
                                centre.plus(near, far),
                                centre.plus(-near, far),
                                centre.plus(-far, near),
                                centre.plus(-far, -near)));
                String times = tickets > 99 ? "99+" : "×" + tickets;
                brush.centred(
                        times,
                        centre.x(),
                        centre.y(),
                        TextStyle.bold(size * (times.length() > 2 ? 0.42 : 0.54)),
                        Tone.ON_COLOUR);
            }
            case DELETED -> Glyphs.cross(brush, centre, size * 0.3, Tone.OUTLINE);
            default -> brush.frame(box.inset(0.6), radius, Tone.OUTLINE, size > 40 ? 1.8 : 1.2, false);
        }
    }

    static void held(PaneBrush brush, Box box, double shareLeft, String timeLeft) {
        brush.fill(box, box.width() < GLYPH_SIZE ? 0 : box.width() * 0.24, Tone.HELD);
        if (box.width() >= GLYPH_SIZE) {
            Point centre = new Point(box.centreX(), box.centreY());
            double radius = box.width() * (timeLeft.isEmpty() ? 0.27 : 0.39);
            brush.line(
                    Tone.ON_HELD,
                    Math.min(3, box.width() * 0.1),
                    false,
                    Glyphs.arc(centre, radius, 0, Math.max(0.03, shareLeft)));
            brush.centred(timeLeft, centre.x(), centre.y(), TextStyle.bold(box.width() * 0.21), Tone.ON_HELD);
        }
    }

    static void locked(PaneBrush brush, Box box, Tone tone, boolean inferred, boolean withPadlock) {
        double weight = Math.max(1, Math.min(4, box.width() * 0.1));
        brush.frame(box.inset(withPadlock ? weight / 2 : -weight / 2), box.width() * 0.24, tone, weight, inferred);
        if (withPadlock && box.width() >= GLYPH_SIZE) {
            Glyphs.padlock(brush, new Point(box.centreX(), box.centreY()), box.width() * 0.46, tone);
        }
    }

    static String timeLeft(Moment moment, String seat) {
        Long until = moment.row(seat).map(SeatRow::heldUntil).orElse(null);
        return until == null ? "" : span(until - moment.clock());
    }

    static String span(long millis) {
        long seconds = Math.max(0, (millis + 999) / 1000);
        return seconds < 60
                ? seconds + " s"
                : seconds < 3600 ? Words.span(seconds * 1000) : seconds < 360_000 ? seconds / 3600 + " h" : "long";
    }
}
