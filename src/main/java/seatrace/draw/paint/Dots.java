package seatrace.draw.paint;

import java.util.function.Consumer;

/**
 * Very many small squares of one size, all within a box. Later ones cover earlier ones.
 *
 * @param key a cache key: two sets of dots with equal keys look the same
 */
public record Dots(Box within, double size, Object key, Consumer<Visitor> source) {
    /** Takes one square's top left corner. */
    public interface Visitor {
        void dot(double x, double y, int colour);
    }

    public void forEach(Visitor visitor) {
        source.accept(visitor);
    }

    Dots scaled(double by) {
        return new Dots(
                within.scaled(by),
                size * by,
                key,
                visitor -> forEach((x, y, colour) -> visitor.dot(x * by, y * by, colour)));
    }
}
