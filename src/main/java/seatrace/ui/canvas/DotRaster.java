package seatrace.ui.canvas;

import java.util.Arrays;
import java.util.List;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import org.jspecify.annotations.Nullable;
import seatrace.draw.paint.Dots;

/** Paints dots into pixels, which a canvas takes far faster than 50,000 rectangles. */
final class DotRaster {
    /** Smaller dots run together anyway, and there are too many of them to smooth. */
    private static final double SMOOTH_FROM = 3;

    private int[] pixels = new int[0];
    private @Nullable WritableImage image;
    private List<Object> shown = List.of();
    private int edition;
    private int width;
    private int height;

    /** {@code scale} is pixels to a unit. The image covers the dots' box from {@code left} and {@code top}, in pixels. */
    WritableImage paint(Dots dots, double scale, int left, int top) {
        width = (int) Math.ceil(dots.within().width() * scale) + 2;
        height = (int) Math.ceil(dots.within().height() * scale) + 2;
        WritableImage target = image;
        if (target == null || target.getWidth() != width || target.getHeight() != height) {
            target = new WritableImage(width, height);
            pixels = new int[width * height];
            image = target;
        }
        List<Object> wanted = List.of(dots.key(), dots.within(), dots.size(), target);
        if (wanted.equals(shown)) {
            return target;
        }
        shown = wanted;
        edition++;
        Arrays.fill(pixels, 0);
        float size = (float) (dots.size() * scale);
        if (size < SMOOTH_FROM) {
            int side = (int) Math.ceil(size - 0.2);
            dots.forEach((x, y, colour) ->
                    block((int) (x * scale - left + 0.5), (int) (y * scale - top + 0.5), side, colour | 0xFF000000));
        } else {
            dots.forEach((x, y, colour) -> square((float) (x * scale - left), (float) (y * scale - top), size, colour));
        }
        target.getPixelWriter().setPixels(0, 0, width, height, PixelFormat.getIntArgbPreInstance(), pixels, 0, width);
        return target;
    }

    private void block(int x, int y, int side, int argb) {
        for (int row = Math.max(0, y); row < Math.min(height, y + side); row++) {
            for (int column = Math.max(0, x); column < Math.min(width, x + side); column++) {
                pixels[row * width + column] = argb;
            }
        }
    }

    /** Edges are anti-aliased, so that a grid of dots shows no moiré pattern. */
    private void square(float x, float y, float size, int colour) {
        int opaque = colour | 0xFF000000;
        float right = Math.min(x + size, width);
        float bottom = Math.min(y + size, height);
        for (int row = Math.max(0, (int) y); row < bottom; row++) {
            float down = 256 * (Math.min(row + 1, bottom) - Math.max(row, y));
            for (int column = Math.max(0, (int) x); column < right; column++) {
                int share = (int) (down * (Math.min(column + 1, right) - Math.max(column, x)));
                int at = row * width + column;
                pixels[at] = share >= 255 ? opaque : faded(opaque, share) + faded(pixels[at], 256 - share);
            }
        }
    }

    /** All four channels times {@code share} over 256, two at a time. */
    private static int faded(int argb, int share) {
        return ((((argb & 0xFF00FF) * share) >>> 8) & 0xFF00FF) | ((((argb >>> 8) & 0xFF00FF) * share) & 0xFF00FF00);
    }

    /** Goes up each time that the image changes. */
    int edition() {
        return edition;
    }
}
