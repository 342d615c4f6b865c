package seatrace.draw;

import java.util.function.Consumer;

/** Very many small squares of one size, all within a box. Later ones cover earlier ones. */
public final class Dots {
    /** Takes one square's top left corner. */
    public interface Visitor {
        void dot(double x, double y, int colour);
    }

    private final Box within;
    private final double size;
    private final Consumer<Visitor> source;

    Dots(Box within, double size, Consumer<Visitor> source) {
        this.within = within;
        this.size = size;
        this.source = source;
    }

    public Box within() {
        return within;
    }

    public double size() {
        return size;
    }

    public void forEach(Visitor visitor) {
        source.accept(visitor);
    }

    Dots scaled(double by) {
        return new Dots(within.scaled(by), size * by, visitor -> forEach((x, y, colour) -> visitor.dot(x * by, y * by, colour)));
    }
}
