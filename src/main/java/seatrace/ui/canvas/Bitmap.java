package seatrace.ui.canvas;

import java.util.List;
import seatrace.draw.scene.Changes;
import seatrace.draw.scene.Mark;
import seatrace.draw.scene.Scene;
import seatrace.draw.scene.Specks;

/** The pixels of one scene after another. Each is painted only where it differs from the one before. */
final class Bitmap {
    /** Smaller specks run together anyway, and there are too many of them to smooth. */
    private static final double SMOOTH_FROM = 3;

    final Pixels pixels;
    private final double scale;
    private final Stamper stamper;
    private Scene shown = Scene.EMPTY;

    /** {@code scale} is pixels to a unit of the scene. */
    Bitmap(int width, int height, double scale) {
        this.scale = scale;
        pixels = new Pixels(width, height);
        stamper = new Stamper(pixels, scale);
    }

    boolean is(int width, int height, double wantedScale) {
        return pixels.whole.equals(new Patch(0, 0, width, height)) && scale == wantedScale;
    }

    /** Returns what was painted. */
    List<Patch> show(Scene scene) {
        Damage damage = new Damage(pixels.whole);
        Changes.between(shown, scene, box -> damage.add(Patch.around(box, scale)));
        shown = scene;
        List<Patch> damaged = damage.within(pixels.whole);
        if (!damaged.isEmpty()) {
            damaged.forEach(pixels::clear);
            paint(scene.marks(), damage);
        }
        return damaged;
    }

    private void paint(List<Mark> marks, Damage damage) {
        for (Mark mark : marks) {
            Patch area = Patch.around(mark.bounds(), scale).within(pixels.whole);
            if (!damage.touches(area)) {
                continue;
            }
            if (mark instanceof Mark.Group group) {
                paint(group.marks(), damage);
            } else if (mark instanceof Mark.Rectangle rectangle) {
                stamper.paint(rectangle, area, damage.within(area));
            } else if (mark instanceof Mark.Outline outline) {
                stamper.paint(outline, area, damage.within(area));
            } else if (mark instanceof Mark.Lettering lettering) {
                stamper.paint(lettering, area, damage.within(area));
            } else if (mark instanceof Specks specks) {
                paint(specks, area, damage);
            }
        }
    }

    private void paint(Specks specks, Patch area, Damage damage) {
        float factor = (float) scale;
        float size = (float) (specks.size() * scale);
        int side = (int) Math.ceil(size - 0.2);
        for (int i = 0; i < specks.count(); i++) {
            float x = specks.left(i) * factor;
            float y = specks.top(i) * factor;
            if (size < SMOOTH_FROM) {
                block((int) (x + 0.5f), (int) (y + 0.5f), side, specks.colour(i), area, damage);
            } else {
                square(x, y, size, specks.colour(i), area, damage);
            }
        }
    }

    private void block(int x, int y, int side, int colour, Patch area, Damage damage) {
        int left = Math.max(x, area.left());
        int right = Math.min(x + side, area.right());
        int bottom = Math.min(y + side, area.bottom());
        for (int row = Math.max(y, area.top()); row < bottom; row++) {
            for (int column = left; column < right; column++) {
                if (damage.has(column, row)) {
                    pixels.argb[row * pixels.width + column] = colour | Pixels.OPAQUE;
                }
            }
        }
    }

    /** Edges are anti-aliased, so that a grid of specks shows no moiré pattern. */
    private void square(float x, float y, float size, int colour, Patch area, Damage damage) {
        // In 256ths of a pixel.
        int left = Math.max((int) (x * 256), area.left() << 8);
        int top = Math.max((int) (y * 256), area.top() << 8);
        int right = Math.min((int) ((x + size) * 256), area.right() << 8);
        int bottom = Math.min((int) ((y + size) * 256), area.bottom() << 8);
        int endColumn = (right + 255) >> 8;
        int endRow = (bottom + 255) >> 8;
        if (right <= left || bottom <= top || !damage.touches(left >> 8, top >> 8, endColumn, endRow)) {
            return;
        }
        for (int row = top >> 8; row < endRow; row++) {
            int down = Math.min((row + 1) << 8, bottom) - Math.max(row << 8, top);
            for (int column = left >> 8; column < endColumn; column++) {
                if (damage.has(column, row)) {
                    int across = Math.min((column + 1) << 8, right) - Math.max(column << 8, left);
                    pixels.blend(row * pixels.width + column, colour, (down * across) >> 8);
                }
            }
        }
    }
}
