package seatrace.io;

import java.awt.AlphaComposite;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.util.ArrayList;
import java.util.List;

/** A decoded photo, with copies of a half, a quarter and an eighth of its size, so that painting it small is quick. */
public final class PhotoPixels {
    private static final int SIZES = 4;

    /** Brightnesses, from 0 to 255, that are nearer than this are hard to tell apart from the back row. */
    private static final int LEAST_CONTRAST = 60;

    private final Photo photo;
    private final List<BufferedImage> sizes = new ArrayList<>();
    private final boolean seeThrough;

    /** How many of the pixels that are not clear have each brightness. */
    private final int[] brightnesses = new int[256];

    private final boolean standsOnNothing;

    /** {@code image} is premultiplied ARGB. */
    PhotoPixels(Photo photo, BufferedImage image) {
        this.photo = photo;
        sizes.add(image);
        while (sizes.size() < SIZES) {
            BufferedImage last = sizes.get(sizes.size() - 1);
            sizes.add(resized(last, (last.getWidth() + 1) / 2, (last.getHeight() + 1) / 2));
        }
        int[] argb = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
        int clear = 0;
        boolean opaque = true;
        for (int pixel : argb) {
            int alpha = pixel >>> 24;
            opaque &= alpha == 255;
            if (alpha < 128) {
                clear++;
            } else {
                brightnesses[Math.min(255, brightness(pixel) * 255 / alpha)]++;
            }
        }
        seeThrough = !opaque;
        // A screenshot's shadow and round corners are clear too, but are less of it.
        standsOnNothing = clear > argb.length * 0.4;
    }

    public Photo photo() {
        return photo;
    }

    /** Premultiplied ARGB, and only for reading. */
    public BufferedImage image() {
        return sizes.get(0);
    }

    /** The smallest copy that is at least this wide, or else the largest. */
    public BufferedImage atLeast(double width) {
        return sizes.stream()
                .filter(size -> size.getWidth() >= width)
                .reduce((larger, smaller) -> smaller)
                .orElse(image());
    }

    public boolean isSeeThrough() {
        return seeThrough;
    }

    /** Whether it would be lost on this colour, as black lines with nothing behind them are on a dark slide. */
    public boolean isLostOn(int ground) {
        long near = 0;
        long all = 0;
        for (int i = 0; i < brightnesses.length; i++) {
            all += brightnesses[i];
            near += Math.abs(i - brightness(ground)) < LEAST_CONTRAST ? brightnesses[i] : 0;
        }
        return standsOnNothing && 2 * near > all;
    }

    private static int brightness(int rgb) {
        return (77 * ((rgb >> 16) & 255) + 150 * ((rgb >> 8) & 255) + 29 * (rgb & 255)) >> 8;
    }

    /** By halves, since one larger step would skip pixels, and thin lines with them. */
    static BufferedImage resized(BufferedImage image, int width, int height) {
        BufferedImage now = image;
        do {
            int across = Math.max(width, (now.getWidth() + 1) / 2);
            int down = Math.max(height, (now.getHeight() + 1) / 2);
            now = drawn(
                    now,
                    AffineTransform.getScaleInstance((double) across / now.getWidth(), (double) down / now.getHeight()),
                    across,
                    down);
        } while (now.getWidth() > width || now.getHeight() > height);
        return now;
    }

    static BufferedImage drawn(BufferedImage image, AffineTransform place, int width, int height) {
        BufferedImage result = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB_PRE);
        Graphics2D graphics = result.createGraphics();
        graphics.setComposite(AlphaComposite.Src);
        graphics.setRenderingHint(RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
        graphics.drawImage(image, place, null);
        graphics.dispose();
        return result;
    }
}
