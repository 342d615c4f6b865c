package seatrace.draw.paint;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A painter with the theme and the habits that all pictures share. Text is placed by its vertical middle. */
public class Brush {
    public static final double PAD = 14;
    public static final double HEADER = 36;

    public final Theme theme;

    public final Painter painter;
    private final List<Box> claimed = new ArrayList<>();
    private final List<HitTarget.Spot> spots = new ArrayList<>();

    public Brush(Painter painter, Theme theme) {
        this.painter = painter;
        this.theme = theme;
    }

    public void fill(Box box, double radius, Tone tone) {
        painter.fill(box, Math.min(radius, Math.min(box.width(), box.height()) / 2), theme.rgb(tone));
    }

    /** A pale version of a tone, on which that tone still reads as text. */
    public void tint(Box box, double radius, Tone tone) {
        int pale = Theme.blend(theme.rgb(tone), theme.rgb(Tone.PANEL), 0.125);
        painter.fill(box, Math.min(radius, Math.min(box.width(), box.height()) / 2), pale);
    }

    public void frame(Box box, double radius, Tone tone, double width, boolean dashed) {
        painter.stroke(box, Math.min(radius, Math.min(box.width(), box.height()) / 2), theme.rgb(tone), width, dashed);
    }

    public void fill(Tone tone, List<Point> polygon) {
        painter.fill(polygon, theme.rgb(tone));
    }

    public void line(Tone tone, double width, boolean dashed, List<Point> points) {
        painter.stroke(points, theme.rgb(tone), width, dashed);
    }

    public void line(Tone tone, double width, double x1, double y1, double x2, double y2) {
        line(tone, width, false, List.of(new Point(x1, y1), new Point(x2, y2)));
    }

    public void panel(Box box) {
        fill(box, 8, Tone.PANEL);
        frame(box.inset(0.5), 8, Tone.LINE, 1, false);
    }

    /** Draws a panel with a title, and returns where the title ends. */
    public double panel(Box box, String title) {
        panel(box);
        return text(
                fit(title, TextStyle.TITLE, box.width() - 2 * PAD),
                box.x() + PAD,
                box.y() + 20,
                TextStyle.TITLE,
                Tone.INK);
    }

    public double width(String text, TextStyle type) {
        return painter.width(text, type);
    }

    /** Returns where the text ends. */
    public double text(String text, double x, double middle, TextStyle type, Tone tone) {
        if (!text.isBlank()) {
            painter.text(printable(text), x, middle + type.size() * 0.36, type, theme.rgb(tone));
        }
        return x + width(text, type);
    }

    public void centred(String text, double x, double middle, TextStyle type, Tone tone) {
        text(text, x - width(text, type) / 2, middle, type, tone);
    }

    /** Returns where the text begins. */
    public double rightAligned(String text, double right, double middle, TextStyle type, Tone tone) {
        double left = right - width(text, type);
        text(text, left, middle, type, tone);
        return left;
    }

    /** The text, cut short with an ellipsis if it is wider than {@code room}. */
    public String fit(String text, TextStyle type, double room) {
        if (width(text, type) <= room) {
            return text;
        }
        int keep = longestPrefix(text, type, room - width("…", type));
        return keep == 0 ? "" : text.substring(0, keep).stripTrailing() + "…";
    }

    /** The first wording that fits, or nothing. */
    public String firstThatFits(TextStyle type, double room, String... wordings) {
        return Stream.of(wordings)
                .filter(text -> width(text, type) <= room)
                .findFirst()
                .orElse("");
    }

    /** Breaks at spaces where it can. The last of {@code most} lines is cut short if more would follow. */
    public List<String> wrap(String text, TextStyle type, double room, int most) {
        List<String> lines = new ArrayList<>();
        String rest = text;
        while (lines.size() < most - 1 && width(rest, type) > room) {
            int end = longestPrefix(rest, type, room);
            int space = rest.lastIndexOf(' ', end);
            if (end == 0) {
                break;
            }
            lines.add(rest.substring(0, space > 0 ? space : end));
            rest = rest.substring(space > 0 ? space + 1 : end);
        }
        lines.add(fit(rest, type, room));
        return lines;
    }

    private int longestPrefix(String text, TextStyle type, double room) {
        int low = 0;
        int high = Math.min(text.length(), 600);
        while (low < high) {
            int middle = (low + high + 1) / 2;
            if (width(text.substring(0, middle), type) <= room) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low > 0 && Character.isHighSurrogate(text.charAt(low - 1)) ? low - 1 : low;
    }

    /** Reserves room for a label, unless another has it. */
    public boolean claim(Box box) {
        return claimed.stream().noneMatch(box::overlaps) && claimed.add(box);
    }

    public void spot(Box box, HitTarget target) {
        spots.add(new HitTarget.Spot(box, target));
    }

    public List<HitTarget.Spot> spots() {
        return spots;
    }

    /** Control characters have no glyph, and no place in XML. */
    private static String printable(String text) {
        return text.chars().anyMatch(c -> Character.isISOControl(c) || c >= 0xFFFE)
                ? text.replaceAll("[\\p{Cc}\\uFFFE\\uFFFF]", " ")
                : text;
    }
}
