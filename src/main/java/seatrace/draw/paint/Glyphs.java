package seatrace.draw.paint;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Small icons, so that colour is never the only signal. They are drawn as shapes and need no font. */
public final class Glyphs {
    private Glyphs() {}

    public static void tick(Brush brush, Point at, double size, Tone tone) {
        brush.line(
                tone,
                size * 0.17,
                false,
                List.of(
                        at.plus(-0.42 * size, 0.02 * size),
                        at.plus(-0.13 * size, 0.31 * size),
                        at.plus(0.43 * size, -0.3 * size)));
    }

    public static void cross(Brush brush, Point at, double size, Tone tone) {
        double arm = size / 2;
        brush.line(tone, size * 0.24, false, List.of(at.plus(-arm, -arm), at.plus(arm, arm)));
        brush.line(tone, size * 0.24, false, List.of(at.plus(-arm, arm), at.plus(arm, -arm)));
    }

    public static void padlock(Brush brush, Point at, double size, Tone tone) {
        brush.fill(Box.around(at.x(), at.y() + 0.18 * size, 0.86 * size, 0.62 * size), size * 0.12, tone);
        List<Point> shackle = new ArrayList<>(arc(at.plus(0, -0.22 * size), size * 0.24, -0.25, 0.25));
        shackle.add(0, at.plus(-0.24 * size, 0));
        shackle.add(at.plus(0.24 * size, 0));
        brush.line(tone, size * 0.14, false, shackle);
    }

    public static void hourglass(Brush brush, Point at, double size, Tone tone) {
        for (double end : List.of(-size / 2, size / 2)) {
            brush.fill(tone, List.of(at.plus(-0.38 * size, end), at.plus(0.38 * size, end), at.plus(0, -end * 0.2)));
        }
    }

    public static void key(Brush brush, Point at, double size, Tone tone) {
        brush.frame(Box.around(at.x() - 0.26 * size, at.y(), 0.42 * size, 0.42 * size), size, tone, size * 0.14, false);
        brush.line(
                tone,
                size * 0.14,
                false,
                List.of(at.plus(-0.04 * size, 0), at.plus(0.45 * size, 0), at.plus(0.45 * size, 0.22 * size)));
        brush.line(tone, size * 0.14, false, List.of(at.plus(0.22 * size, 0), at.plus(0.22 * size, 0.18 * size)));
    }

    public static void unequal(Brush brush, Point at, double size, Tone tone) {
        for (double dy : List.of(-0.2, 0.2)) {
            brush.line(tone, size * 0.16, false, List.of(at.plus(-size / 2, dy * size), at.plus(size / 2, dy * size)));
        }
        brush.line(tone, size * 0.16, false, List.of(at.plus(0.22 * size, -size / 2), at.plus(-0.22 * size, size / 2)));
    }

    public static void bolt(Brush brush, Point at, double size, Tone tone) {
        brush.fill(
                tone,
                List.of(
                        at.plus(0.15 * size, -size / 2),
                        at.plus(-0.35 * size, 0.1 * size),
                        at.plus(-0.03 * size, 0.1 * size),
                        at.plus(-0.15 * size, size / 2),
                        at.plus(0.35 * size, -0.1 * size),
                        at.plus(0.03 * size, -0.1 * size)));
    }

    public static void diamond(Brush brush, Point at, double radius, Tone tone) {
        brush.fill(tone, List.of(at.plus(0, -radius), at.plus(radius, 0), at.plus(0, radius), at.plus(-radius, 0)));
    }

    public static void pointer(Brush brush, Point at, double size, Tone tone) {
        brush.fill(
                tone,
                List.of(at.plus(-0.4 * size, -size / 2), at.plus(0.45 * size, 0), at.plus(-0.4 * size, size / 2)));
    }

    public static void again(Brush brush, Point at, double radius, Tone tone) {
        arrow(brush, arc(at, radius, 0.2, 1.1), tone, 1.5, false);
    }

    /** Clockwise, in turns from twelve o'clock. */
    public static List<Point> arc(Point centre, double radius, double from, double to) {
        int pieces = Math.max(2, (int) ((to - from) * Math.max(28, radius)));
        return IntStream.rangeClosed(0, pieces)
                .mapToDouble(i -> 2 * Math.PI * (from + (to - from) * i / pieces))
                .mapToObj(angle -> centre.plus(radius * Math.sin(angle), -radius * Math.cos(angle)))
                .toList();
    }

    public static List<Point> curve(Point from, Point control, Point to) {
        return IntStream.rangeClosed(0, 60)
                .mapToObj(i -> from.towards(control, i / 60.0).towards(control.towards(to, i / 60.0), i / 60.0))
                .toList();
    }

    public static void arrow(Brush brush, List<Point> path, Tone tone, double width, boolean dashed) {
        brush.line(tone, width, dashed, arrowHead(brush, path, tone, width));
    }

    public static void dottedArrow(Brush brush, List<Point> path, Tone tone, double width) {
        dotted(brush, arrowHead(brush, path, tone, width), tone, width * 1.2);
    }

    /** Dots stand for what is not committed, as dashes do for what is inferred. */
    public static void dotted(Brush brush, List<Point> path, Tone tone, double size) {
        double next = 0;
        for (int i = 1; i < path.size(); i++) {
            double length = path.get(i - 1).distance(path.get(i));
            for (; next < length; next += size * 2.3) {
                Point dot = path.get(i - 1).towards(path.get(i), next / length);
                brush.fill(Box.around(dot.x(), dot.y(), size, size), size, tone);
            }
            next -= length;
        }
    }

    public static void dottedFrame(Brush brush, Box box, double radius, Tone tone) {
        dottedFrame(brush, box, radius, tone, 2);
    }

    public static void dottedFrame(Brush brush, Box box, double radius, Tone tone, double size) {
        Box in = box.inset(radius);
        List<Point> outline = new ArrayList<>(arc(new Point(in.right(), in.y()), radius, 0, 0.25));
        outline.addAll(arc(new Point(in.right(), in.bottom()), radius, 0.25, 0.5));
        outline.addAll(arc(new Point(in.x(), in.bottom()), radius, 0.5, 0.75));
        outline.addAll(arc(new Point(in.x(), in.y()), radius, 0.75, 1));
        outline.add(outline.get(0));
        dotted(brush, outline, tone, size);
    }

    /** Draws the head, and returns the path that is left for the shaft. */
    private static List<Point> arrowHead(Brush brush, List<Point> path, Tone tone, double width) {
        Point tip = path.get(path.size() - 1);
        double length = 1 + 3.4 * width;
        int last = path.size() - 2;
        while (last > 0 && path.get(last).distance(tip) < length) {
            last--;
        }
        Point base = tip.towards(
                path.get(last), length / Math.max(0.01, path.get(last).distance(tip)));
        double dx = (tip.y() - base.y()) * 0.55;
        double dy = (base.x() - tip.x()) * 0.55;
        List<Point> shaft = new ArrayList<>(path.subList(0, last + 1));
        shaft.add(base);
        brush.fill(tone, List.of(tip, base.plus(dx, dy), base.plus(-dx, -dy)));
        return shaft;
    }

    public static void hatch(Brush brush, Box box) {
        brush.fill(box, Spacing.RADIUS_BAR, Tone.DANGER_WASH);
        Box in = box.inset(1);
        for (double x = in.x() - in.height() + 4; x < in.right() && in.width() > 0; x += 9) {
            double left = Math.max(x, in.x());
            double right = Math.min(x + in.height(), in.right());
            brush.line(Tone.DANGER_HATCH, 2, left, in.bottom() - (left - x), right, in.bottom() - (right - x));
        }
    }
}
