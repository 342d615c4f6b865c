package seatrace.draw.slide;

import seatrace.draw.paint.Box;
import seatrace.draw.paint.Brush;
import seatrace.draw.paint.Tone;

/** What every slide has: a headline at the top, a small stamp at the foot, and one picture between them. */
public record SlideFrame(Box headline, Box body, Box stamp) {
    /** A slide is laid out at this size and then scaled. */
    public static final double WIDTH = 960;

    public static final double HEIGHT = 540;

    /** What a slide is drawn on. */
    public static final Tone GROUND = Tone.PANEL;

    private static final double MARGIN = 36;
    private static final double HEADLINE = 90;
    private static final double STAMP = 24;

    public static SlideFrame of(double width, double height) {
        return of(width, height, 1);
    }

    /** For a page that is laid out in other units, {@code unit} of which are one of a slide's. */
    static SlideFrame of(double width, double height, double unit) {
        Box page = new Box(0, 0, width, height);
        Box inner = page.inset(0, MARGIN * unit, 6 * unit, MARGIN * unit);
        return new SlideFrame(
                page.top(HEADLINE * unit),
                inner.inset((HEADLINE + 8) * unit, 0, (STAMP + 4) * unit, 0),
                inner.foot(STAMP * unit));
    }

    /** Pixels to a unit, in a picture of this size. */
    public static double scale(double width, double height) {
        return Math.min(width / WIDTH, height / HEIGHT);
    }

    /** Paints the headline, and the stamp: what is shown at the left, and where it came from at the right. */
    public void draw(Brush brush, String words, String title, String provenance) {
        CaptionPane.words(brush, headline, words, Tone.INK);
        Stamp.draw(brush, stamp, title, provenance);
    }
}
