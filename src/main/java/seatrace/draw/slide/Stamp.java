package seatrace.draw.slide;

import seatrace.draw.paint.Box;
import seatrace.draw.paint.Brush;
import seatrace.draw.paint.Tone;
import seatrace.draw.paint.Type;
import seatrace.draw.pane.Pen;
import seatrace.trace.Header;
import seatrace.trace.history.Moment;

/** The line above a slide: what race this is, and on what it ran. */
public final class Stamp {
    private Stamp() {}

    public static String provenance(Header header, boolean live) {
        return (live ? "LIVE" : "REPLAY") + " · " + header.engine() + " · " + header.isolation();
    }

    static void draw(Pen pen, Box box) {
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
        Type small = Type.plain(box.height() * 0.46);
        Type title = Type.bold(box.height() * 0.56);

        double left = pen.rightAligned(
                pen.fit(stamp, small, box.width() * 0.8), box.right() - 6, box.centreY(), small, Tone.MUTED);
        double room = Math.min(left, box.right() - pen.width(stamp, small) - 20) - box.x() - 20;
        double end = pen.text(pen.fit(heading, title, room), box.x() + 6, box.centreY(), title, Tone.INK);
        pen.text(
                pen.fit(variant, Type.plain(title.size()), box.x() + room - end - 12),
                end + 14,
                box.centreY(),
                Type.plain(title.size()),
                Tone.MUTED);
    }
}
