package seatrace.draw.slide;

import java.util.OptionalInt;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Brush;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
import seatrace.trace.Header;
import seatrace.trace.history.History;
import seatrace.trace.history.Moment;

/** The line above a slide: the race's title, and the server and isolation level that it ran on. */
public final class Stamp {
    private Stamp() {}

    public static String provenance(History history, boolean live) {
        return server(history, live) + " · " + history.isolation();
    }

    /** As in "LIVE · PostgreSQL 18". */
    public static String server(History history, boolean live) {
        return (live ? "LIVE" : "REPLAY") + " · " + history.header().database().engine();
    }

    static void draw(PaneBrush brush, Box box) {
        Moment moment = brush.moment;
        Header header = moment.history().header();
        draw(
                brush,
                box,
                header.title(),
                header.variant(),
                provenance(moment.history(), brush.view.live()) + " · " + step(moment));
    }

    /** "step 3 of 7", or "step 3" while the race may yet add more. */
    public static String step(Moment moment) {
        OptionalInt last = moment.history().lastStep();
        return "step " + moment.step() + (last.isPresent() ? " of " + last.getAsInt() : "");
    }

    public static void draw(Brush brush, Box box, String heading, String variant, String stamp) {
        // It has its own background, to stay readable on a transparent picture.
        brush.fill(box, Spacing.RADIUS_TILE, Tone.PAGE);
        TextStyle small = TextStyle.plain(box.height() * 0.46);
        TextStyle title = TextStyle.bold(box.height() * 0.56);

        double left = brush.rightAligned(
                brush.fit(stamp, small, box.width() * 0.8),
                box.right() - Spacing.SMALL,
                box.centreY(),
                small,
                Tone.MUTED);
        double room = Math.min(left, box.right() - brush.width(stamp, small) - 20) - box.x() - 20;
        double end =
                brush.text(brush.fit(heading, title, room), box.x() + Spacing.SMALL, box.centreY(), title, Tone.INK);
        brush.text(
                brush.fit(variant, TextStyle.plain(title.size()), box.x() + room - end - Spacing.MEDIUM),
                end + 14,
                box.centreY(),
                TextStyle.plain(title.size()),
                Tone.MUTED);
    }
}
