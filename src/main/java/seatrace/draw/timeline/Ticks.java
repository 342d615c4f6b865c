package seatrace.draw.timeline;

import java.util.Locale;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;

/** The numbers under the track, at even distances: seconds before now, or the numbers of the steps. */
final class Ticks {
    private static final TextStyle STYLE = TextStyle.SMALL;
    private static final double LEAST_APART = 50;

    private Ticks() {}

    static void draw(PaneBrush brush, Ruler ruler, Box row) {
        if (ruler.nowX() + 12 <= ruler.track().right()) {
            // Steps slide up to the line, so there the word stands clear of it.
            write(brush, row, "now", ruler.nowX() + (ruler.inSeconds() ? 0 : 14), TextStyle.SMALL_BOLD, Tone.INK);
        }
        if (ruler.inSeconds()) {
            seconds(brush, ruler, row);
        } else if (!brush.moment.history().hasCrowd()
                || !brush.moment.namedFans().isEmpty()) {
            steps(brush, ruler, row);
        }
    }

    private static void seconds(PaneBrush brush, Ruler ruler, Box row) {
        double step = round(LEAST_APART / ruler.unit());
        double farthest = Math.ceil((ruler.now() - ruler.from()) / step) * step;
        while (brush.width(offset(-farthest, step), STYLE) + Spacing.MEDIUM > step * ruler.unit()) {
            step = round(step * 1.5);
        }
        double end = Ruler.canHold(brush.moment.history()) ? ruler.to() : Math.min(ruler.to(), ruler.now());
        for (long i = (long) Math.ceil((ruler.from() - ruler.now()) / step); ruler.now() + i * step <= end; i++) {
            if (i != 0) {
                write(brush, row, offset(i * step, step), ruler.xOf(ruler.now() + i * step), STYLE, Tone.MUTED);
            }
        }
    }

    private static String offset(double seconds, double step) {
        double scale = step < 0.1 ? 1000 : 1;
        int decimals = (int) Math.max(0, -Math.floor(Math.log10(step * scale) + 1e-9));
        return (seconds < 0 ? "−" : "+")
                + String.format(Locale.ROOT, "%." + decimals + "f", Math.abs(seconds) * scale)
                + (step < 0.1 ? " ms" : " s");
    }

    private static void steps(PaneBrush brush, Ruler ruler, Box row) {
        write(brush, row, "step", row.x() + brush.width("step", STYLE) / 2, STYLE, Tone.MUTED);
        int every = (int) Math.max(
                1, round((brush.width(Long.toString((long) ruler.now() + 1), STYLE) + 8) / ruler.unit()));
        for (int i = Math.max(0, (int) ruler.from() / every * every); i <= Math.ceil(ruler.now()); i += every) {
            String number = Integer.toString(i);
            double x = ruler.xOf(i - 0.5);
            if (x >= ruler.track().x() && x + brush.width(number, STYLE) / 2 <= ruler.edge()) {
                write(brush, row, number, x, STYLE, Tone.MUTED);
            }
        }
    }

    /** The least of 1, 2 and 5 times a power of ten that is no less than {@code rough}. */
    private static double round(double rough) {
        double decade = Math.pow(10, Math.floor(Math.log10(rough)));
        return decade * (rough <= decade ? 1 : rough <= 2 * decade ? 2 : rough <= 5 * decade ? 5 : 10);
    }

    private static void write(PaneBrush brush, Box row, String text, double x, TextStyle style, Tone tone) {
        Box label = Box.around(x, row.centreY(), brush.width(text, style), 12);
        if (row.inset(-1, -4, -1, -1).contains(label) && brush.claim(label)) {
            brush.centred(text, x, row.centreY(), style, tone);
        }
    }
}
