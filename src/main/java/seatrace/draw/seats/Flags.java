package seatrace.draw.seats;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Glyphs;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
import seatrace.trace.Series;
import seatrace.trace.history.Moment;
import seatrace.venue.Seat;

/** What sets a seat apart from the others: a boolean column that is true of it, or a plan's category for wheelchairs. */
public final class Flags {
    private static final Pattern WHEELCHAIR = Pattern.compile("(?i)wheelchair|accessible|rollstuhl");

    private Flags() {}

    public static List<String> of(Moment moment, Seat seat) {
        Series<List<String>> log = moment.history().seatFlags().get(seat.id());
        List<String> columns = log == null ? List.of() : log.at(moment.time(), List.of());
        return columns.isEmpty()
                        && !seat.category().isEmpty()
                        && WHEELCHAIR.matcher(seat.category()).find()
                ? List.of(seat.category())
                : columns;
    }

    /** Fills a seat that has nothing else to show, and otherwise stands on its corner. */
    static void onSeat(PaneBrush brush, Box seat, String flag, boolean bare) {
        if (bare) {
            Point centre = SeatMark.back(seat).centre();
            draw(brush, Box.around(centre.x(), centre.y(), seat.width() * 0.6, seat.width() * 0.6), flag);
        } else if (seat.width() >= 14) {
            double size = Math.max(11, seat.width() * 0.44);
            Box corner = Box.around(seat.x() + size * 0.15, seat.bottom() - size * 0.3, size, size);
            brush.fill(corner.inset(-1.5), size, Tone.PANEL);
            brush.frame(corner.inset(-1.5), size, Tone.INK, 1, false);
            draw(brush, corner.inset(size * 0.1), flag);
        }
    }

    /** A wheelchair for a flag that means one, and for any other its initial. */
    static void draw(PaneBrush brush, Box box, String flag) {
        Point centre = new Point(box.centreX(), box.centreY());
        if (WHEELCHAIR.matcher(flag).find()) {
            wheelchair(brush, centre, box.width());
        } else {
            Glyphs.diamond(brush, centre, box.width() * 0.55, Tone.INK);
            String initial = flag.substring(0, flag.offsetByCodePoints(0, 1)).toUpperCase(Locale.ROOT);
            brush.centred(initial, centre.x(), centre.y(), TextStyle.bold(box.width() * 0.55), Tone.PANEL);
        }
    }

    private static void wheelchair(PaneBrush brush, Point at, double size) {
        double weight = Math.max(1, size * 0.09);
        Point head = at.plus(-0.12 * size, -0.4 * size);
        brush.fill(Box.around(head.x(), head.y(), 0.2 * size, 0.2 * size), size, Tone.INK);
        brush.line(
                Tone.INK,
                weight,
                false,
                List.of(
                        head,
                        at.plus(-0.09 * size, 0.08 * size),
                        at.plus(0.21 * size, 0.08 * size),
                        at.plus(0.34 * size, 0.38 * size),
                        at.plus(0.45 * size, 0.34 * size)));
        brush.line(
                Tone.INK,
                weight,
                false,
                List.of(at.plus(-0.1 * size, -0.12 * size), at.plus(0.15 * size, -0.12 * size)));
        brush.line(Tone.INK, weight, false, Glyphs.arc(at.plus(-0.11 * size, 0.17 * size), 0.29 * size, 0.31, 0.9));
    }
}
