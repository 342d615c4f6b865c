package seatrace.draw.paint;

/** A whole page that can be exported. */
public interface Picture {
    /** Pixels to a unit of the layout, in a picture of this size. */
    double scale(double width, double height);

    /** The size is in units of the layout. */
    void draw(Painter painter, double width, double height, boolean transparent);
}
