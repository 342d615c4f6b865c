package seatrace.draw.slide;

import seatrace.draw.paint.Box;
import seatrace.draw.paint.Brush;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
import seatrace.trace.Header;
import seatrace.trace.history.Moment;

/** The line above a slide: what race this is, and on what it ran. */
public final class Stamp {
    private Stamp() {}

    public static String provenance(Header header, boolean live) {
        return (live ? "LIVE" : "REPLAY") + " · " + header.database().engine() + " · "
                + header.database().isolation();
    }

    static void draw(PaneBrush pen, Box box) {
        Moment moment = pen.moment;
        Header header = moment.history().header();
        draw(
                pen,
                box,
                header.title(),
                header.variant(),
                provenance(header, pen.view.live()) + " · step " + moment.step());
    }

    public static void draw(Brush pen, Box box, String heading, String variant, String stamp) {
        // It has its own ground, to stay readable on a transparent picture.
        pen.fill(box, 6, Tone.PAGE);
        TextStyle small = TextStyle.plain(box.height() * 0.46);
        TextStyle title = TextStyle.bold(box.height() * 0.56);

        double left = pen.rightAligned(
                pen.fit(stamp, small, box.width() * 0.8), box.right() - 6, box.centreY(), small, Tone.MUTED);
        double room = Math.min(left, box.right() - pen.width(stamp, small) - 20) - box.x() - 20;
        double end = pen.text(pen.fit(heading, title, room), box.x() + 6, box.centreY(), title, Tone.INK);
        pen.text(
                pen.fit(variant, TextStyle.plain(title.size()), box.x() + room - end - 12),
                end + 14,
                box.centreY(),
                TextStyle.plain(title.size()),
                Tone.MUTED);
    }
}
