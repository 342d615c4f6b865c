package seatrace.draw.paint;

import java.util.List;
import seatrace.venue.Extent;

/** A rectangle. */
public record Box(double x, double y, double width, double height) {
    public static Box around(double centreX, double centreY, double width, double height) {
        return new Box(centreX - width / 2, centreY - height / 2, width, height);
    }

    public static Box of(Extent extent) {
        return new Box(extent.left(), extent.top(), extent.right() - extent.left(), extent.bottom() - extent.top());
    }

    public static Box around(List<Point> points) {
        double left = Double.MAX_VALUE;
        double top = Double.MAX_VALUE;
        double right = -Double.MAX_VALUE;
        double bottom = -Double.MAX_VALUE;
        for (Point point : points) {
            left = Math.min(left, point.x());
            top = Math.min(top, point.y());
            right = Math.max(right, point.x());
            bottom = Math.max(bottom, point.y());
        }
        return new Box(left, top, right - left, bottom - top);
    }

    /** A {@code share} of the way to another. */
    public Box towards(Box other, double share) {
        return new Box(
                x + (other.x - x) * share,
                y + (other.y - y) * share,
                width + (other.width - width) * share,
                height + (other.height - height) * share);
    }

    public Box scaled(double by) {
        return new Box(x * by, y * by, width * by, height * by);
    }

    public double right() {
        return x + width;
    }

    public double bottom() {
        return y + height;
    }

    public double centreX() {
        return x + width / 2;
    }

    public double centreY() {
        return y + height / 2;
    }

    public Point centre() {
        return new Point(centreX(), centreY());
    }

    public Box inset(double by) {
        return inset(by, by, by, by);
    }

    public Box inset(double top, double right, double bottom, double left) {
        return new Box(x + left, y + top, width - left - right, height - top - bottom);
    }

    public Box top(double rows) {
        return new Box(x, y, width, rows);
    }

    /** One of a grid of equal boxes, counted along the rows. */
    public Box cell(int index, int columns, int rows, double gap) {
        double across = (width + gap) / columns;
        double down = (height + gap) / rows;
        int row = index / columns;
        return new Box(x + index % columns * across, y + row * down, across - gap, down - gap);
    }

    /** How many squares of this size fit in it. */
    public long squares(double size) {
        long columns = (long) (width / size);
        long rows = (long) (height / size);
        return Math.max(0, columns) * Math.max(0, rows);
    }

    public Box foot(double rows) {
        return new Box(x, bottom() - rows, width, rows);
    }

    public boolean contains(double px, double py) {
        return px >= x && px <= right() && py >= y && py <= bottom();
    }

    public boolean contains(Box other) {
        return contains(other.x, other.y) && contains(other.right(), other.bottom());
    }

    /** The smallest box around both. */
    public Box union(Box other) {
        double left = Math.min(x, other.x);
        double top = Math.min(y, other.y);
        return new Box(left, top, Math.max(right(), other.right()) - left, Math.max(bottom(), other.bottom()) - top);
    }

    public boolean overlaps(Box other) {
        return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
    }
}
