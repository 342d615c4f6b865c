package seatrace.draw.slide;

import java.util.List;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
import seatrace.trace.Event;

/** The sentence for this step. */
public final class CaptionPane {
    private static final double LEADING = 1.24;

    private CaptionPane() {}

    /** The type is as large as lets two lines fit: 24 in the 76 that a slide gives it. */
    public static void draw(PaneBrush pen, Box box) {
        double smallest = box.height() * 24 / 76;
        double largest = smallest * 1.12;
        Event.Beat beat = pen.moment.beat();
        boolean question = beat.kind() == Event.Beat.Kind.QUESTION;
        if (question) {
            pen.fill(box, 8, Tone.INK);
        } else {
            pen.panel(box);
        }
        if (beat.kind() == Event.Beat.Kind.CLOSING) {
            pen.fill(new Box(box.x() + 6, box.y() + 8, 4, box.height() - 16), 2, Tone.GOOD);
        }
        double room = box.width() - 40 - pen.view.reserved();
        double size = largest;
        if (pen.width(beat.caption(), TextStyle.bold(size)) > room) {
            size = smallest;
        }
        int most = 2;
        if (pen.wrap(beat.caption(), TextStyle.bold(size), room, 3).size() > 2) {
            // Smaller is better than cut short.
            size = smallest * 0.77;
            most = 3;
        }
        List<String> lines = pen.wrap(beat.caption(), TextStyle.bold(size), room, most);
        for (int i = 0; i < lines.size(); i++) {
            double y = box.centreY() + (i - (lines.size() - 1) / 2.0) * size * LEADING;
            pen.text(lines.get(i), box.x() + 20, y, TextStyle.bold(size), question ? Tone.PANEL : Tone.INK);
        }
    }
}
