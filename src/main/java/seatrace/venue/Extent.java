package seatrace.venue;

import java.util.stream.Stream;

/** The smallest rectangle around some points of a plan. */
public record Extent(double left, double top, double right, double bottom) {
    static Extent of(Stream<Area.Corner> points) {
        return points.map(point -> new Extent(point.x(), point.y(), point.x(), point.y()))
                .reduce((a, b) -> new Extent(
                        Math.min(a.left, b.left),
                        Math.min(a.top, b.top),
                        Math.max(a.right, b.right),
                        Math.max(a.bottom, b.bottom)))
                .orElseThrow(() -> new IllegalArgumentException("no points"));
    }

    double centreX() {
        return (left + right) / 2;
    }

    double centreY() {
        return (top + bottom) / 2;
    }

    boolean contains(Area.Corner point) {
        return point.x() >= left && point.x() <= right && point.y() >= top && point.y() <= bottom;
    }
}
