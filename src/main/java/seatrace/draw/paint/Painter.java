package seatrace.draw.paint;

import java.util.List;
import seatrace.io.PhotoPixels;

/** All that a surface must do to show any picture: the window's canvas, a PNG and an SVG each have one. Colours are 0xRRGGBB. */
public interface Painter {
    void fill(Box box, double radius, int colour);

    void stroke(Box box, double radius, int colour, double width, boolean dashed);

    void fill(List<Point> polygon, int colour);

    /** With round ends and joins. */
    void stroke(List<Point> line, int colour, double width, boolean dashed);

    void text(String text, double x, double baseline, TextStyle style, int colour);

    double width(String text, TextStyle style);

    /** Fills the box with a photo. A surface that never shows a plain slide may leave this, which only marks the place. */
    default void photo(Box box, PhotoPixels pixels, String alt) {
        fill(box, 0, 0x808080);
    }

    /** Draws the dots one by one. A painter may override this with something faster. */
    default void fill(Dots dots) {
        dots.forEach((x, y, colour) -> fill(new Box(x, y, dots.size(), dots.size()), 0, colour));
    }

    /** What {@code drawing} paints is one thing, such as a seat or a fan, and has this key in every frame. */
    default void keyed(Object key, Runnable drawing) {
        drawing.run();
    }

    /**
     * The same, for a drawing that depends on nothing but {@code inputs}, and does nothing but paint. A painter that has it
     * from an earlier frame need not run it again.
     */
    default void still(Object key, Object inputs, Runnable drawing) {
        keyed(key, drawing);
    }

    static double dash(double lineWidth) {
        return 2 + lineWidth;
    }

    static double gap(double lineWidth) {
        return 2 + 1.6 * lineWidth;
    }
}
