package seatrace.export;

import java.util.List;
import java.util.function.Predicate;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Dots;
import seatrace.draw.paint.Painter;
import seatrace.draw.paint.Picture;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.TextStyle;
import seatrace.io.PhotoPixels;

/** Paints on another painter, and asks of each piece of text whether it is to be {@code shown}. */
record TextFilter(Painter surface, Predicate<Run> shown) implements Painter {
    /** A piece of text as a drawing placed it. */
    record Run(String text, double x, double baseline, TextStyle style, int colour) {}

    static Picture over(Picture picture, Predicate<Run> shown) {
        return new Picture() {
            @Override
            public double scale(double width, double height) {
                return picture.scale(width, height);
            }

            @Override
            public void draw(Painter painter, double width, double height, boolean transparent) {
                picture.draw(new TextFilter(painter, shown), width, height, transparent);
            }
        };
    }

    @Override
    public void text(String text, double x, double baseline, TextStyle style, int colour) {
        if (shown.test(new Run(text, x, baseline, style, colour))) {
            surface.text(text, x, baseline, style, colour);
        }
    }

    @Override
    public void fill(Box box, double radius, int colour) {
        surface.fill(box, radius, colour);
    }

    @Override
    public void stroke(Box box, double radius, int colour, double width, boolean dashed) {
        surface.stroke(box, radius, colour, width, dashed);
    }

    @Override
    public void fill(List<Point> polygon, int colour) {
        surface.fill(polygon, colour);
    }

    @Override
    public void stroke(List<Point> line, int colour, double width, boolean dashed) {
        surface.stroke(line, colour, width, dashed);
    }

    @Override
    public void fill(Dots dots) {
        surface.fill(dots);
    }

    @Override
    public void keyed(Object key, Runnable drawing) {
        surface.keyed(key, drawing);
    }

    @Override
    public void photo(Box box, PhotoPixels pixels, String alt) {
        surface.photo(box, pixels, alt);
    }

    @Override
    public double width(String text, TextStyle style) {
        return surface.width(text, style);
    }
}
