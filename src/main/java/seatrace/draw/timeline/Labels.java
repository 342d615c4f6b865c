package seatrace.draw.timeline;

import java.util.List;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;

/** The words in a lane's bars. A bar with no room for any stays blank. */
final class Labels {
    private static final double TALLEST_BAR = 32;
    private static final double PADDING = 7;
    private static final List<TextStyle> VALUE_STYLES = List.of(TextStyle.bold(15), TextStyle.TINY_BOLD);

    private Labels() {}

    /** The part of a lane that its bars fill. */
    static Box band(Box lane) {
        return Box.around(lane.centreX(), lane.centreY(), lane.width(), Math.min(TALLEST_BAR, lane.height() - 6));
    }

    private static TextStyle style(Ruler ruler, Box bar) {
        double size = ruler.axis().inSeconds() ? 12 : Math.max(12, Math.min(16, ruler.stepWidth() / 3.2));
        return TextStyle.bold(size).atMost(bar.height() * 0.62);
    }

    /** Writes the first wording that fits into the middle of a bar. */
    static void centred(PaneBrush brush, Ruler ruler, Box bar, Tone tone, String... wordings) {
        // The whole wording in smaller letters says more than a part of it.
        TextStyle first = brush.width(wordings[0], style(ruler, bar)) > bar.width() - 4
                        && brush.width(wordings[0], TextStyle.SMALL_BOLD) <= bar.width() - 4
                ? TextStyle.SMALL_BOLD
                : style(ruler, bar);
        for (TextStyle style : List.of(first, TextStyle.TINY_BOLD, TextStyle.SMALLEST_BOLD)) {
            String text = brush.firstThatFits(style, bar.width() - (style.size() < 10 ? 1 : 4), wordings);
            if (!text.isEmpty()) {
                write(brush, text, bar.centreX() - brush.width(text, style) / 2, bar, style, tone);
                return;
            }
        }
        if (bar.width() > 26 && !ruler.axis().inSeconds()) {
            write(
                    brush,
                    brush.fit(wordings[wordings.length - 1], TextStyle.SMALLEST_BOLD, bar.width() - 3),
                    bar.x() + 2,
                    bar,
                    TextStyle.SMALLEST_BOLD,
                    tone);
        }
    }

    /**
     * Writes a value into the first of its bar's {@code parts} with room for it. It stands at the left, and so stays still
     * while the bar grows.
     */
    static void value(PaneBrush brush, List<Box> parts, Tone tone, List<String> wordings) {
        for (TextStyle size : VALUE_STYLES) {
            for (Box part : parts) {
                TextStyle style = size.atMost(part.height() * 0.62);
                String text = brush.firstThatFits(style, part.width() - 6, wordings.toArray(String[]::new));
                if (text.isEmpty() && part.width() > 70) {
                    text = brush.fit(wordings.get(wordings.size() - 1), style, part.width() - 2 * PADDING);
                }
                if (!text.isEmpty()) {
                    write(
                            brush,
                            text,
                            part.x() + Math.min(PADDING, (part.width() - brush.width(text, style)) / 2),
                            part,
                            style,
                            tone);
                    return;
                }
            }
        }
    }

    private static void write(PaneBrush brush, String text, double x, Box bar, TextStyle style, Tone tone) {
        if (brush.claim(new Box(x - 1, bar.centreY() - 5.5, brush.width(text, style) + 2, 11))) {
            brush.text(text, x, bar.centreY(), style, tone);
        }
    }
}
