package seatrace.draw.slide;

import java.util.List;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Brush;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
import seatrace.trace.Event;

/** The sentence for this step. */
public final class CaptionPane {
    private static final double LEADING = 1.24;

    /** The size of a caption that fits on one line of a low box. */
    private static final double ONE_LINE = 20;

    private CaptionPane() {}

    /** As a band across the foot of the picture. */
    public static void draw(PaneBrush brush, Box box) {
        draw(brush, box, 0);
    }

    /** With rounded corners, to stand among other panes. */
    public static void drawAsCard(PaneBrush brush, Box box) {
        draw(brush, box, Spacing.RADIUS_PANE);
    }

    private static void draw(PaneBrush brush, Box box, double radius) {
        Event.Beat beat = brush.moment.beat();
        boolean question = beat.kind() == Event.Beat.Kind.QUESTION;
        brush.fill(box, radius, question ? Tone.INK : Tone.PANEL);
        if (beat.kind() == Event.Beat.Kind.CLOSING) {
            brush.fill(
                    new Box(box.x() + Spacing.SMALL, box.y() + 8, 4, box.height() - Spacing.LARGE),
                    2,
                    VerdictPane.tone(brush.moment, brush.view));
        }
        words(brush, box, beat.caption(), brush.view.reserved(), question ? Tone.PANEL : Tone.INK);
    }

    /** The text scales with the box so that two lines fit: size 24 in a slide's box, which is 76 high. */
    public static void words(Brush brush, Box box, String caption, double reserved, Tone tone) {
        double smallest = box.height() * 24 / 76;
        double largest = Math.max(smallest * 1.12, Math.min(ONE_LINE, box.height() * 0.4));
        double room = box.width() - 40 - reserved;
        double size = largest;
        if (brush.width(caption, TextStyle.bold(size)) > room) {
            size = smallest;
        }
        int most = 2;
        if (brush.wrap(caption, TextStyle.bold(size), room, 3).size() > 2) {
            // Use three smaller lines rather than cut the caption short.
            size = smallest * 0.77;
            most = 3;
        }
        List<String> lines = brush.wrap(caption, TextStyle.bold(size), room, most);
        for (int i = 0; i < lines.size(); i++) {
            double y = box.centreY() + (i - (lines.size() - 1) / 2.0) * size * LEADING;
            brush.text(lines.get(i), box.x() + 20, y, TextStyle.bold(size), tone);
        }
    }
}
