package seatrace.draw.paint;

import java.util.List;
import seatrace.io.PhotoPixels;

/** Passes every call on to another painter, but for those that it overrides. */
public interface ForwardingPainter extends Painter {
    Painter surface();

    @Override
    default void fill(Box box, double radius, int colour) {
        surface().fill(box, radius, colour);
    }

    @Override
    default void stroke(Box box, double radius, int colour, double width, boolean dashed) {
        surface().stroke(box, radius, colour, width, dashed);
    }

    @Override
    default void fill(List<Point> polygon, int colour) {
        surface().fill(polygon, colour);
    }

    @Override
    default void stroke(List<Point> line, int colour, double width, boolean dashed) {
        surface().stroke(line, colour, width, dashed);
    }

    @Override
    default void fill(Dots dots) {
        surface().fill(dots);
    }

    @Override
    default void text(String text, double x, double baseline, TextStyle style, int colour) {
        surface().text(text, x, baseline, style, colour);
    }

    @Override
    default void photo(Box box, PhotoPixels pixels, String alt) {
        surface().photo(box, pixels, alt);
    }

    @Override
    default void keyed(Object key, Runnable drawing) {
        surface().keyed(key, drawing);
    }

    @Override
    default double width(String text, TextStyle style) {
        return surface().width(text, style);
    }
}
