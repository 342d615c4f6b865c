package seatrace.draw.slide;

import java.util.List;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Brush;
import seatrace.draw.paint.TextBlock;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
import seatrace.trace.Event;

/** The sentence for this step: a slide's headline, or the band under the window's panes. */
public final class CaptionPane {
    /** The size of a caption that fits on one line of a low box. */
    private static final double ONE_LINE = 20;

    private CaptionPane() {}

    /** As a band across the picture. */
    public static void draw(PaneBrush brush, Box box) {
        brush.fill(box, 0, Tone.PANEL);
        drawOnPage(brush, box);
    }

    /** With no ground but a question's own, so that a transparent page stays clear. */
    static void drawOnPage(PaneBrush brush, Box box) {
        Event.Beat beat = brush.moment.beat();
        boolean question = beat.kind() == Event.Beat.Kind.QUESTION;
        if (question) {
            brush.fill(box, 0, Tone.INK);
        }
        if (beat.kind() == Event.Beat.Kind.CLOSING) {
            double unit = box.height() / 50;
            brush.fill(
                    new Box(box.x() + 8 * unit, box.y() + 8 * unit, 4 * unit, 34 * unit),
                    2 * unit,
                    VerdictPane.tone(brush.moment, brush.view));
        }
        words(brush, box.inset(0, brush.view.reserved(), 0, 0), beat.caption(), question ? Tone.PANEL : Tone.INK);
    }

    /** The text scales with the box so that two lines fit: size 30 in a slide's box, which is 90 high. A long one shrinks. */
    static void words(Brush brush, Box box, String caption, Tone tone) {
        double height = box.height();
        Box room = box.inset(height * 0.09, height * 0.4, height * 0.09, height * 0.4);
        TextStyle largest = TextStyle.bold(Math.max(height / 3, Math.min(ONE_LINE, height * 0.4)));
        // A little smaller is better than one word on a line of its own.
        TextBlock block = TextBlock.onOneLine(brush, List.of(caption), largest, largest.size() * 0.88, room)
                .orElseGet(() -> TextBlock.fit(brush, caption, largest, height * 0.2, room));
        block.draw(brush, room.x(), room.centreY() - block.height() / 2, 0, tone);
    }
}
