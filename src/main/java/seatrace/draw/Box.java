package seatrace.draw;

import seatrace.venue.Seat;
import seatrace.venue.Venue;

/** A rectangle. */
public record Box(double x, double y, double width, double height) {
    static Box around(double centreX, double centreY, double width, double height) {
        return new Box(centreX - width / 2, centreY - height / 2, width, height);
    }

    /** Around the centres of a venue's seats. */
    public static Box of(Venue venue) {
        java.util.DoubleSummaryStatistics xs =
                venue.seats().stream().mapToDouble(Seat::x).summaryStatistics();
        java.util.DoubleSummaryStatistics ys =
                venue.seats().stream().mapToDouble(Seat::y).summaryStatistics();
        return new Box(xs.getMin(), ys.getMin(), xs.getMax() - xs.getMin(), ys.getMax() - ys.getMin());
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

    public Box inset(double by) {
        return inset(by, by, by, by);
    }

    public Box inset(double top, double right, double bottom, double left) {
        return new Box(x + left, y + top, width - left - right, height - top - bottom);
    }

    Box top(double rows) {
        return new Box(x, y, width, rows);
    }

    Box foot(double rows) {
        return new Box(x, bottom() - rows, width, rows);
    }

    public boolean contains(double px, double py) {
        return px >= x && px <= right() && py >= y && py <= bottom();
    }

    public boolean contains(Box other) {
        return contains(other.x, other.y) && contains(other.right(), other.bottom());
    }

    public boolean overlaps(Box other) {
        return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
    }
}
