package seatrace.draw.paint;

/** A place in a picture. */
public record Point(double x, double y) {
    public Point towards(Point other, double share) {
        return new Point(x + (other.x - x) * share, y + (other.y - y) * share);
    }

    public Point plus(double dx, double dy) {
        return new Point(x + dx, y + dy);
    }

    public Point scaled(double by) {
        return new Point(x * by, y * by);
    }

    public double distance(Point other) {
        return Math.hypot(other.x - x, other.y - y);
    }
}
