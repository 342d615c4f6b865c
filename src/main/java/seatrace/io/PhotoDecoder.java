package seatrace.io;

import java.awt.color.ColorSpace;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.io.IOException;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;

/** Decodes a photo upright, in a screen's colours, and no larger than a slide has use for. */
final class PhotoDecoder {
    private static final double MOST_WIDTH = 2560;
    private static final double MOST_HEIGHT = 1440;

    /** Of a larger picture, only every second pixel or fewer is read. */
    private static final double MOST_PIXELS_READ = 13e6;

    private PhotoDecoder() {}

    /** {@code among} photos together take about as much memory as one. */
    static PhotoPixels decode(Photo photo, int among) {
        double scale =
                Math.min(1, Math.min(MOST_WIDTH / photo.width(), MOST_HEIGHT / photo.height()) / Math.sqrt(among));
        int width = (int) Math.max(1, Math.round(photo.width() * scale));
        int height = (int) Math.max(1, Math.round(photo.height() * scale));
        try {
            BufferedImage stored = read(photo);
            boolean onItsSide = photo.orientation() > 4;
            BufferedImage small = PhotoPixels.resized(stored, onItsSide ? height : width, onItsSide ? width : height);
            return new PhotoPixels(photo, upright(small, photo.orientation(), width, height));
        } catch (IOException | RuntimeException e) {
            // ImageIO's readers throw all kinds of exception at a damaged file.
            throw Photo.refusal(photo.file(), "is damaged, and cannot be decoded; copy or save it again");
        }
    }

    private static BufferedImage read(Photo photo) throws IOException {
        ImageReader reader = ImageIO.getImageReadersByFormatName(photo.coding() == Photo.Coding.PNG ? "png" : "jpeg")
                .next();
        try (ImageInputStream in = new FileImageInputStream(photo.file().toFile())) {
            reader.setInput(in, true, true);
            ImageReadParam some = reader.getDefaultReadParam();
            // By the file's own size, which may have been saved again since its header was read.
            int step = (int) Math.ceil(Math.sqrt((double) reader.getWidth(0) * reader.getHeight(0) / MOST_PIXELS_READ));
            some.setSourceSubsampling(step, step, 0, 0);
            if (photo.coding() != Photo.Coding.PNG && photo.coding() != Photo.Coding.JPEG) {
                return fromInks(reader.readRaster(0, some), photo.coding());
            }
            BufferedImage image = reader.read(0, some);
            ColorModel colours = image.getColorModel();
            boolean grey =
                    colours.getColorSpace().getType() == ColorSpace.TYPE_GRAY && !(colours instanceof IndexColorModel);
            return grey ? fromGreys(image.getRaster(), colours) : image;
        } finally {
            reader.dispose();
        }
    }

    /** Java takes a file's greys for linear light, and would show them too pale. */
    private static BufferedImage fromGreys(Raster greys, ColorModel colours) {
        int most = (1 << colours.getComponentSize(0)) - 1;
        return converted(greys, (samples, at) -> {
            int alpha = colours.hasAlpha() ? samples[at + 1] * 255 / most : 255;
            return (alpha << 24) | (samples[at] * 255 / most * 0x010101);
        });
    }

    /** Java 17 reads a JPEG's four inks, but makes no colours of them. A printer's profile is left aside. */
    private static BufferedImage fromInks(Raster inks, Photo.Coding coding) {
        return converted(inks, (samples, at) -> {
            // How much light each ink lets through.
            double red = samples[at];
            double green = samples[at + 1];
            double blue = samples[at + 2];
            double all = samples[at + 3];
            if (coding == Photo.Coding.YCCK) {
                double brightness = samples[at];
                double blueness = samples[at + 1] - 128;
                double redness = samples[at + 2] - 128;
                red = 255 - (brightness + 1.402 * redness);
                green = 255 - (brightness - 0.344136 * blueness - 0.714136 * redness);
                blue = 255 - (brightness + 1.772 * blueness);
            } else if (coding == Photo.Coding.CMYK) {
                red = 255 - red;
                green = 255 - green;
                blue = 255 - blue;
                all = 255 - all;
            }
            return 0xFF000000 | (channel(red, all) << 16) | (channel(green, all) << 8) | channel(blue, all);
        });
    }

    private static int channel(double own, double all) {
        return (int) Math.max(0, Math.min(255, own * all / 255 + 0.5));
    }

    private interface Colouring {
        /** The ARGB of the pixel whose samples begin {@code at}. */
        int of(int[] samples, int at);
    }

    private static BufferedImage converted(Raster raster, Colouring colouring) {
        int width = raster.getWidth();
        int bands = raster.getNumBands();
        BufferedImage image = new BufferedImage(width, raster.getHeight(), BufferedImage.TYPE_INT_ARGB);
        int[] samples = new int[width * bands];
        int[] row = new int[width];
        for (int y = 0; y < raster.getHeight(); y++) {
            raster.getPixels(0, y, width, 1, samples);
            for (int x = 0; x < width; x++) {
                row[x] = colouring.of(samples, x * bands);
            }
            image.getRaster().setDataElements(0, y, width, 1, row);
        }
        return image;
    }

    /** {@code width} and {@code height} are those of the result. */
    private static BufferedImage upright(BufferedImage image, int orientation, int width, int height) {
        AffineTransform turn =
                switch (orientation) {
                    case 2 -> new AffineTransform(-1, 0, 0, 1, width, 0);
                    case 3 -> new AffineTransform(-1, 0, 0, -1, width, height);
                    case 4 -> new AffineTransform(1, 0, 0, -1, 0, height);
                    case 5 -> new AffineTransform(0, 1, 1, 0, 0, 0);
                    case 6 -> new AffineTransform(0, 1, -1, 0, width, 0);
                    case 7 -> new AffineTransform(0, -1, -1, 0, width, height);
                    case 8 -> new AffineTransform(0, -1, 1, 0, 0, height);
                    default -> new AffineTransform();
                };
        return turn.isIdentity() ? image : PhotoPixels.drawn(image, turn, width, height);
    }
}
