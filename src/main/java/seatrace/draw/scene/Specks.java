package seatrace.draw.scene;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Dots;

/** {@link Dots} as they were at one moment: squares of one size, in arrays because a stadium has 50,000. */
public final class Specks implements Mark {
    private final Box bounds;
    private final double size;
    private float[] corners;
    private int[] colours;
    private int count;

    /** {@code expected} is a guess at how many there are. */
    Specks(Dots dots, int expected) {
        bounds = dots.within();
        size = dots.size();
        colours = new int[expected + 64];
        corners = new float[2 * colours.length];
        dots.forEach(this::add);
    }

    private void add(double x, double y, int colour) {
        if (count == colours.length) {
            colours = Arrays.copyOf(colours, 2 * count);
            corners = Arrays.copyOf(corners, 4 * count);
        }
        corners[2 * count] = (float) x;
        corners[2 * count + 1] = (float) y;
        colours[count++] = colour;
    }

    @Override
    public Box bounds() {
        return bounds;
    }

    public double size() {
        return size;
    }

    public int count() {
        return count;
    }

    public float left(int index) {
        return corners[2 * index];
    }

    public float top(int index) {
        return corners[2 * index + 1];
    }

    public int colour(int index) {
        return colours[index];
    }

    /** Whether the two differ in nothing but colours. */
    boolean liesLike(Specks other) {
        return size == other.size
                && bounds.equals(other.bounds)
                && Arrays.equals(corners, 0, 2 * count, other.corners, 0, 2 * other.count);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Specks specks
                && liesLike(specks)
                && Arrays.equals(colours, 0, count, specks.colours, 0, count);
    }

    @Override
    public int hashCode() {
        return 31 * bounds.hashCode() + count;
    }
}
