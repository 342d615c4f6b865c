package seatrace.draw.paint;

import java.util.List;
import seatrace.io.PhotoPixels;

/** Paints on another painter at a multiple of the size. */
public record ScaledPainter(Painter surface, double factor) implements Painter {
    @Override
    public void fill(Box box, double radius, int colour) {
        surface.fill(box.scaled(factor), radius * factor, colour);
    }

    @Override
    public void stroke(Box box, double radius, int colour, double width, boolean dashed) {
        surface.stroke(box.scaled(factor), radius * factor, colour, width * factor, dashed);
    }

    @Override
    public void fill(List<Point> polygon, int colour) {
        surface.fill(scaled(polygon), colour);
    }

    @Override
    public void stroke(List<Point> line, int colour, double width, boolean dashed) {
        surface.stroke(scaled(line), colour, width * factor, dashed);
    }

    @Override
    public void text(String text, double x, double baseline, TextStyle style, int colour) {
        surface.text(text, x * factor, baseline * factor, new TextStyle(style.face(), style.size() * factor), colour);
    }

    @Override
    public void photo(Box box, PhotoPixels pixels, String alt) {
        surface.photo(box.scaled(factor), pixels, alt);
    }

    @Override
    public double width(String text, TextStyle style) {
        return surface.width(text, style);
    }

    @Override
    public void fill(Dots dots) {
        surface.fill(dots.scaled(factor));
    }

    @Override
    public void keyed(Object key, Runnable drawing) {
        surface.keyed(key, drawing);
    }

    @Override
    public void still(Object key, Object inputs, Runnable drawing) {
        surface.still(key, List.of(inputs, factor), drawing);
    }

    private List<Point> scaled(List<Point> points) {
        return points.stream()
                .map(point -> new Point(point.x() * factor, point.y() * factor))
                .toList();
    }
}
