package seatrace.venue;

import java.util.List;

/** Part of a plan that is no seat. Its label is drawn in its outline, or beside it. */
public record Area(Kind kind, String label, List<Corner> outline) {
    /** A {@code LABEL} has words and no shape. A {@code BACKDROP} is a shape with seats on it. */
    public enum Kind {
        PITCH,
        SHAPE,
        LABEL,
        BACKDROP
    }

    /** A point in the units of {@link Seat}. */
    public record Corner(double x, double y) {}

    static Area around(Kind kind, String label, double x, double y, double width, double height) {
        double dx = width / 2;
        double dy = height / 2;
        return new Area(
                kind,
                label,
                List.of(
                        new Corner(x - dx, y - dy),
                        new Corner(x + dx, y - dy),
                        new Corner(x + dx, y + dy),
                        new Corner(x - dx, y + dy)));
    }

    public Extent extent() {
        return Extent.of(outline.stream());
    }
}
