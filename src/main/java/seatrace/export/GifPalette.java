package seatrace.export;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.awt.image.IndexColorModel;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import seatrace.draw.paint.Theme;
import seatrace.draw.paint.Tone;

/**
 * One palette for all frames, so that nothing flickers: the theme's colours exactly, and the blends with the panel
 * that smooth their edges. A pixel that has not changed is left transparent, which keeps the file small.
 */
final class GifPalette {
    private static final int UNCHANGED = 255;
    private static final int BLENDS = 8;

    private final int[] colours = new int[256];
    private final Map<Integer, Byte> nearest = new HashMap<>();
    private int used;
    private int[] previous = new int[0];

    GifPalette(Theme theme) {
        for (Tone tone : Tone.values()) {
            for (int i = 1; i <= BLENDS; i++) {
                colours[used++] = Theme.blend(theme.rgb(tone), theme.rgb(Tone.PANEL), (double) i / BLENDS);
            }
        }
        for (Tone ground : List.of(Tone.PAGE, Tone.HELD, Tone.DANGER_WASH, Tone.MARK, Tone.WASH)) {
            for (int i = 1; i < BLENDS; i++) {
                colours[used++] = Theme.blend(theme.rgb(Tone.INK), theme.rgb(ground), (double) i / BLENDS);
            }
        }
    }

    BufferedImage changesTo(BufferedImage frame) {
        int width = frame.getWidth();
        int[] pixels = frame.getRGB(0, 0, width, frame.getHeight(), null, 0, width);
        IndexColorModel model =
                new IndexColorModel(8, 256, colours, 0, false, UNCHANGED, java.awt.image.DataBuffer.TYPE_BYTE);
        BufferedImage indexed = new BufferedImage(width, frame.getHeight(), BufferedImage.TYPE_BYTE_INDEXED, model);
        byte[] indexes = ((DataBufferByte) indexed.getRaster().getDataBuffer()).getData();
        for (int i = 0; i < pixels.length; i++) {
            indexes[i] = i < previous.length && previous[i] == pixels[i]
                    ? (byte) UNCHANGED
                    : nearest.computeIfAbsent(pixels[i], this::search);
        }
        previous = pixels;
        return indexed;
    }

    private byte search(int rgb) {
        return IntStream.range(0, used)
                .boxed()
                .min(Comparator.comparingInt(i -> distance(colours[i], rgb)))
                .orElseThrow()
                .byteValue();
    }

    private static int distance(int a, int b) {
        int sum = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int difference = ((a >> shift) & 255) - ((b >> shift) & 255);
            sum += difference * difference;
        }
        return sum;
    }
}
