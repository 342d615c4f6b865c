package seatrace.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.awt.Color;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("fast")
class PhotoTest {
    @TempDir
    Path folder;

    private Photo read(byte[] bytes) throws IOException {
        return Photo.read(Files.write(folder.resolve("a.jpg"), bytes));
    }

    private PhotoPixels decode(byte[] bytes) throws IOException {
        return new Photo.Use(read(bytes), "", new SourceLine("talk.yaml", 7)).decode(1);
    }

    private static byte[] withSegment(byte[] jpeg, String hex) {
        byte[] segment = HexFormat.of().parseHex(hex.replace(" ", ""));
        return ByteBuffer.allocate(jpeg.length + segment.length)
                .put(jpeg, 0, 2)
                .put(segment)
                .put(jpeg, 2, jpeg.length - 2)
                .array();
    }

    private static void assertNear(int argb, Color expected) {
        Color seen = new Color(argb);
        assertThat(seen.getRed()).isCloseTo(expected.getRed(), within(8));
        assertThat(seen.getGreen()).isCloseTo(expected.getGreen(), within(8));
        assertThat(seen.getBlue()).isCloseTo(expected.getBlue(), within(8));
    }

    @ParameterizedTest
    @CsvSource({"1,64,2,2", "2,64,61,2", "3,64,61,29", "4,64,2,29", "5,32,2,2", "6,32,29,2", "7,32,29,61", "8,32,2,61"})
    void aCamerasOrientationIsFollowed(int orientation, int width, int x, int y) throws IOException {
        String exif =
                "FFE1 0022 457869660000 4D4D002A 00000008 0001 0112 0003 00000001 000" + orientation + " 0000 00000000";
        PhotoPixels pixels = decode(withSegment(Photos.bytes("jpeg", Color.RED), exif));
        assertThat(pixels.photo().width()).isEqualTo(pixels.image().getWidth()).isEqualTo(width);
        assertNear(pixels.image().getRGB(x, y), Color.RED);
    }

    @ParameterizedTest
    @CsvSource({"'',0,255,255,0", "FFEE 000E 41646F6265 0064 0000 0000 00,255,0,0,255"})
    void fourInksComeOutAsTheirColour(String adobe, int cyan, int magenta, int yellow, int black) throws IOException {
        WritableRaster inks = Raster.createInterleavedRaster(DataBuffer.TYPE_BYTE, 1, 1, 4, null);
        inks.setPixel(0, 0, new int[] {cyan, magenta, yellow, black});
        ByteArrayOutputStream jpeg = new ByteArrayOutputStream();
        ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(jpeg)) {
            writer.setOutput(out);
            writer.write(new IIOImage(inks, null, null));
        }
        assertNear(decode(withSegment(jpeg.toByteArray(), adobe)).image().getRGB(0, 0), Color.RED);
    }

    @Test
    void deepGreyKeepsItsShadeAndWhatIsClearAndIsBackedWhereItWouldBeLost() throws IOException {
        ColorModel greys = new ComponentColorModel(
                ColorSpace.getInstance(ColorSpace.CS_GRAY),
                true,
                false,
                Transparency.TRANSLUCENT,
                DataBuffer.TYPE_USHORT);
        WritableRaster raster = greys.createCompatibleWritableRaster(4, 1);
        raster.setPixel(0, 0, new int[] {0x2020, 0xFFFF});
        PhotoPixels pixels = decode(Photos.bytes(new BufferedImage(greys, raster, false, null), "png"));
        assertThat(pixels.image().getRGB(0, 0)).isEqualTo(0xFF202020);
        assertThat(pixels.image().getRGB(3, 0)).isZero();
        assertThat(pixels.isLostOn(0x101010)).isTrue();
        assertThat(pixels.isLostOn(0xFFFFFF)).isFalse();
    }

    @Test
    void aHugeOneIsRefusedByItsHeader() throws IOException {
        byte[] png = Photos.bytes("png", Color.RED);
        ByteBuffer.wrap(png).putInt(16, 70_000).putInt(20, 70_000);
        assertThatThrownBy(() -> read(png)).hasMessageContaining("70,000 × 70,000 pixels", "80 million");
    }

    @ParameterizedTest
    @CsvSource({"png", "jpeg"})
    void oneThatLacksItsEndIsRefusedAndOneWithMoreAfterItIsNot(String format) throws IOException {
        byte[] whole = Photos.bytes(format, Color.RED);
        assertThat(read(Arrays.copyOf(whole, whole.length + 100)).width()).isEqualTo(64);
        for (int length = 8; length < whole.length; length++) {
            byte[] part = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> read(part)).hasMessageContaining("cut short");
        }
    }

    @Test
    void damageInsideIsToldAtItsLineWhenItIsDecoded() throws IOException {
        byte[] png = Photos.bytes("png", Color.RED);
        Arrays.fill(png, 41, 60, (byte) 0xFF);
        assertThatThrownBy(() -> decode(png)).hasMessageStartingWith("talk.yaml:7: the picture 'a.jpg' is damaged");
    }

    @ParameterizedTest
    @CsvSource({"GIF89a,a GIF", "0000ftypheic,a HEIC", "RIFF0000WEBP,a WebP", "<svg/>,an SVG", "hi,neither", "'',empty"
    })
    void anotherFormatIsNamed(String start, String name) {
        assertThatThrownBy(() -> read(start.getBytes(StandardCharsets.UTF_8))).hasMessageContaining("is " + name);
    }
}
