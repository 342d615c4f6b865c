package seatrace.draw.paint;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import seatrace.io.Words;

/** A chart of plain series. Both axes start at 0, and points beyond them are left out. */
public record Plot(String title, String headline, String xName, double xMost, double yMost, List<Curve> curves) {
    /** A curve with no name is left out of the legend. */
    public record Curve(String name, Style style, Tone tone, List<Point> points) {}

    /** The styles can be told apart without colour. */
    public enum Style {
        LINE,
        DASHED,
        AREA,
        DOTS,
        DIAMONDS
    }

    /** The next round number: 1, 2, 3, 4, 5, 6 or 8 times a power of ten. */
    public static double roundUp(double value) {
        double decade = Math.pow(10, Math.floor(Math.log10(value > 1e-9 ? value : 1)));
        return decade
                * DoubleStream.of(1, 1.2, 1.6, 2, 3, 4, 5, 6, 8, 10)
                        .filter(step -> step * decade >= value * 0.9999)
                        .findFirst()
                        .orElse(10);
    }

    public void draw(Brush brush, Box box) {
        boolean small = box.width() < 330 || box.height() < 150;
        TextStyle heading = small ? TextStyle.SMALL : TextStyle.BODY_BOLD;
        brush.text(
                brush.fit(title, heading, box.width()),
                box.x(),
                box.y() + Spacing.HEADING_LINE,
                heading,
                small ? Tone.MUTED : Tone.INK);
        double top = box.y() + 18;
        if (!headline.isEmpty()) {
            brush.text(brush.fit(headline, TextStyle.TITLE, box.width()), box.x(), top + 8, TextStyle.TITLE, Tone.INK);
            top += 18;
        }
        top = small ? top : legend(brush, new Box(box.x(), top, box.width(), 18));
        double margin = brush.width(Words.figure(yMost), TextStyle.TINY) + 6;
        Box field = new Box(box.x() + Math.max(margin, small ? 0 : 26), top + 8, 0, box.bottom() - top - 24);
        field = new Box(field.x(), field.y(), box.right() - field.x() - Spacing.TINY, field.height());
        if (field.height() < 16 || field.width() < 50) {
            return;
        }
        axes(brush, field, small ? 1 : 4);
        for (Curve curve : curves) {
            curve(brush, field, curve);
        }
    }

    private double legend(Brush brush, Box row) {
        double x = row.x();
        double y = row.centreY();
        for (Curve curve : curves) {
            String name = brush.fit(curve.name(), TextStyle.SMALL, row.width() - 26);
            if (name.isEmpty()) {
                continue;
            }
            if (x + 26 + brush.width(name, TextStyle.SMALL) > row.right()) {
                x = row.x();
                y += Spacing.LINE;
            }
            mark(
                    brush,
                    curve,
                    curve.style() == Style.DOTS || curve.style() == Style.DIAMONDS
                            ? List.of(new Point(x + 10, y))
                            : List.of(new Point(x, y), new Point(x + 20, y)));
            x = brush.text(name, x + 26, y, TextStyle.SMALL, Tone.MUTED) + 14;
        }
        return x == row.x() ? row.y() : y + 9;
    }

    private void axes(Brush brush, Box field, int parts) {
        for (int i = 0; i <= parts; i++) {
            double y = field.bottom() - field.height() * i / parts;
            brush.line(i == 0 ? Tone.OUTLINE : Tone.WASH, 1, field.x(), y, field.right(), y);
            if (i == parts || (parts > 1 && i % 2 == 0)) {
                brush.rightAligned(Words.figure(yMost * i / parts), field.x() - 5, y, TextStyle.TINY, Tone.MUTED);
            }
            double x = field.x() + field.width() * i / parts;
            if (i == parts) {
                brush.rightAligned(
                        xName.replace("#", Words.figure(xMost)),
                        x + 3,
                        field.bottom() + 10,
                        TextStyle.TINY,
                        Tone.MUTED);
            } else {
                brush.centred(
                        Words.figure(xMost * i / parts),
                        x + (i == 0 ? 2 : 0),
                        field.bottom() + 10,
                        TextStyle.TINY,
                        Tone.MUTED);
            }
        }
    }

    private void curve(Brush brush, Box field, Curve curve) {
        List<Point> points = new ArrayList<>(curve.points().stream()
                .filter(point -> point.x() <= xMost * 1.0001 && point.y() <= yMost * 1.0001)
                .map(point -> new Point(
                        field.x() + field.width() * point.x() / xMost,
                        field.bottom() - field.height() * Math.max(0, point.y()) / yMost))
                .toList());
        if (curve.style() == Style.AREA && points.size() > 1) {
            List<Point> outline = new ArrayList<>(points);
            outline.add(new Point(points.get(points.size() - 1).x(), field.bottom()));
            outline.add(new Point(points.get(0).x(), field.bottom()));
            brush.painter.fill(outline, Theme.blend(brush.theme.rgb(curve.tone()), brush.theme.rgb(Tone.PANEL), 0.25));
        }
        mark(brush, curve, points);
    }

    private static void mark(Brush brush, Curve curve, List<Point> points) {
        if (curve.style() == Style.DOTS) {
            points.forEach(point -> brush.fill(Box.around(point.x(), point.y(), 9, 9), 5, curve.tone()));
        } else if (curve.style() == Style.DIAMONDS) {
            points.forEach(point -> Glyphs.diamond(brush, point, 6, curve.tone()));
        } else if (points.size() > 1) {
            brush.line(curve.tone(), 1.6, curve.style() == Style.DASHED, points);
        }
    }
}
