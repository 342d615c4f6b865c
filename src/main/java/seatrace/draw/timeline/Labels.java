package seatrace.draw.timeline;

import java.util.List;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;

/** The words in and beside a lane's bars. Words with no room are left out. */
final class Labels {
    private static final double TALLEST_BAR = 26;
    private static final double PADDING = 7;

    private Labels() {}

    /** The part of a fan's or the clock's lane that its bars fill. */
    static Box band(Box lane) {
        return Box.around(lane.centreX(), lane.centreY(), lane.width(), Math.min(TALLEST_BAR, lane.height() - 5));
    }

    /** Writes the first wording that fits into the middle of a bar. */
    static void centred(PaneBrush brush, Box bar, Tone tone, String... wordings) {
        for (TextStyle style : List.of(TextStyle.SMALL_BOLD, TextStyle.TINY_BOLD)) {
            String text = brush.firstThatFits(style, bar.width() - 3, wordings);
            if (!text.isEmpty()) {
                write(brush, text, bar.centreX() - brush.width(text, style) / 2, bar.centreY(), style, tone);
                return;
            }
        }
    }

    /** Writes a value at the left of the first of its bar's {@code parts} with room for it, and returns whether any had. */
    static boolean value(PaneBrush brush, List<Box> parts, Tone tone, List<String> wordings) {
        for (TextStyle style : List.of(TextStyle.BODY_BOLD, TextStyle.TINY_BOLD)) {
            for (Box part : parts) {
                String text = brush.firstThatFits(style, part.width() - 6, wordings.toArray(String[]::new));
                if (text.isEmpty() && part.width() > 70) {
                    text = brush.fit(wordings.get(wordings.size() - 1), style, part.width() - 2 * PADDING);
                }
                double x = part.x() + Math.min(PADDING, (part.width() - brush.width(text, style)) / 2);
                if (write(brush, text, x, part.centreY(), style, tone)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Returns whether there was anything to write, and free room for it. */
    static boolean write(PaneBrush brush, String text, double x, double middle, TextStyle style, Tone tone) {
        double height = style.size() * 0.92;
        boolean free = !text.isEmpty()
                && brush.claim(new Box(x - 1, middle - style.size() * 0.4, brush.width(text, style) + 2, height));
        if (free) {
            brush.text(text, x, middle, style, tone);
        }
        return free;
    }
}
