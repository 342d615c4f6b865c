package seatrace.draw.paint;

import java.util.List;

/** Paints on another painter in colours that have only some {@code strength}, from 0 to 1, over a {@code ground}. */
public record FadedPainter(Painter surface, int ground, double strength) implements Painter {
    @Override
    public void fill(Box box, double radius, int colour) {
        surface.fill(box, radius, faded(colour));
    }

    @Override
    public void stroke(Box box, double radius, int colour, double width, boolean dashed) {
        surface.stroke(box, radius, faded(colour), width, dashed);
    }

    @Override
    public void fill(List<Point> polygon, int colour) {
        surface.fill(polygon, faded(colour));
    }

    @Override
    public void stroke(List<Point> line, int colour, double width, boolean dashed) {
        surface.stroke(line, faded(colour), width, dashed);
    }

    @Override
    public void text(String text, double x, double baseline, TextStyle style, int colour) {
        surface.text(text, x, baseline, style, faded(colour));
    }

    @Override
    public double width(String text, TextStyle style) {
        return surface.width(text, style);
    }

    @Override
    public void keyed(Object key, Runnable drawing) {
        surface.keyed(key, drawing);
    }

    private int faded(int colour) {
        return Theme.blend(colour, ground, strength);
    }
}
