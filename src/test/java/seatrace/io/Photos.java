package seatrace.io;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;

/** Pictures for tests. */
public final class Photos {
    private Photos() {}

    /** 64 by 32 pixels: blue, with its top left quarter in this colour. */
    public static byte[] bytes(String format, Color corner) throws IOException {
        BufferedImage image = new BufferedImage(64, 32, BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        graphics.setColor(Color.BLUE);
        graphics.fillRect(0, 0, 64, 32);
        graphics.setColor(corner);
        graphics.fillRect(0, 0, 32, 16);
        return bytes(image, format);
    }

    static byte[] bytes(BufferedImage image, String format) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageIO.write(image, format, bytes);
        return bytes.toByteArray();
    }

    public static Path write(Path file, Color corner) throws IOException {
        return Files.write(file, bytes(file.toString().endsWith(".png") ? "png" : "jpeg", corner));
    }
}
