package seatrace.draw.seats;

import java.util.List;
import java.util.stream.Stream;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.Camera;
import seatrace.draw.pane.PaneBrush;
import seatrace.draw.pane.Shortener;
import seatrace.trace.history.History;
import seatrace.trace.history.Moment;
import seatrace.venue.Venue;

/** The few seats that named fans want, drawn again over a map on which they are too small to read. */
final class CloseUps {
    static final double HEIGHT = 54;

    private static final double SEAT = 46;
    private static final double WIDTH = 124;

    private CloseUps() {}

    /** It does not depend on what the fans want, so that the map stands still when one picks a seat. */
    static boolean suit(History history, Box map) {
        return (history.hasCrowd()
                        ? history.round().began()
                        : Floorplan.of(history.venue(), map, Camera.HOME).pitch() * 0.75 < SeatMark.NAMED_SIZE)
                && !Floorplan.isOneRow(history.venue())
                && map.height() >= 3 * HEIGHT;
    }

    /** Returns false, with nothing drawn, if the fans want no seat or more than fit. */
    static boolean draw(PaneBrush brush, Box box) {
        Moment moment = brush.moment;
        if (moment.history().round().began()) {
            return PeoplesSeats.draw(brush, box);
        }
        Venue venue = moment.history().venue();
        Stream<String> wanted = moment.namedFans().stream()
                .flatMap(fan -> moment.fan(fan).stream())
                .flatMap(fan -> fan.run().wants().stream());
        Stream<String> touched = moment.history().touched().upTo(moment.time()).stream()
                .limit(400)
                .flatMap(target -> moment.history().seatOf(target).stream());
        List<String> seats =
                Stream.concat(wanted, touched).filter(venue::has).distinct().toList();
        if (seats.isEmpty() || seats.size() * WIDTH > box.width()) {
            return false;
        }
        double x = box.centreX() - seats.size() * WIDTH / 2;
        for (String seat : seats) {
            Box mark = new Box(x, box.y() + Spacing.TINY, SEAT, SEAT);
            SeatMark.draw(brush, mark, seat);
            SeatMark.badge(brush, mark, seat, holder -> false);
            brush.spot(mark, new HitTarget.OnSeat(seat));
            double left = mark.right() + Spacing.SMALL;
            double room = WIDTH - SEAT - 2 * Spacing.SMALL;
            brush.text(
                    Shortener.name(brush, seat, seats, TextStyle.TITLE, room),
                    left,
                    mark.centreY() - 4,
                    TextStyle.TITLE,
                    Tone.INK);
            brush.text(
                    brush.fit(SeatWords.note(moment, seat), TextStyle.BODY, room),
                    left,
                    mark.centreY() + 13,
                    TextStyle.BODY,
                    Tone.MUTED);
            x += WIDTH;
        }
        return true;
    }
}
