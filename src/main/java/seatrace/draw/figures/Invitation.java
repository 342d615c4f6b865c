package seatrace.draw.figures;

import com.google.zxing.EncodeHintType;
import com.google.zxing.WriterException;
import com.google.zxing.qrcode.decoder.ErrorCorrectionLevel;
import com.google.zxing.qrcode.encoder.ByteMatrix;
import com.google.zxing.qrcode.encoder.Encoder;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Brush;
import seatrace.draw.paint.Painter;
import seatrace.draw.paint.Picture;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Theme;
import seatrace.draw.paint.Tone;
import seatrace.draw.slide.SlideFrame;

/**
 * The page from which the room joins.
 *
 * @param url empty while no room is open, and there is then no code
 * @param status how many are in, or why nobody can be
 */
public record Invitation(String title, String url, String status, String remark, Theme theme) implements Picture {
    /** The white border, in modules, that a camera needs. */
    private static final int QUIET_ZONE = 4;

    private static final double ADDRESS = 76;

    @Override
    public double scale(double width, double height) {
        return SlideFrame.scale(width, height);
    }

    public String describe() {
        return Stream.of(title, url, status, remark)
                .filter(line -> !line.isEmpty())
                .collect(Collectors.joining("\n"));
    }

    @Override
    public void draw(Painter painter, double width, double height, boolean transparent) {
        Brush brush = new Brush(painter, theme);
        Box page = new Box(0, 0, width, height);
        if (!transparent) {
            brush.fill(page, 0, SlideFrame.GROUND);
        }
        SlideFrame frame = SlideFrame.of(width, height);
        frame.draw(brush, title, "", "");
        Box words = frame.body();
        if (!url.isEmpty()) {
            words = words.inset(0, 0, ADDRESS - frame.stamp().height(), 0);
            double side = Math.min(words.height(), words.width() / 2);
            code(painter, new Box(words.x(), words.centreY() - side / 2, side, side));
            // A phone's address bar assumes http.
            String address = url.replaceFirst("^http://", "");
            TextStyle style =
                    new TextStyle(TextStyle.Face.MONO, Math.min(46, words.width() / (0.62 * address.length())));
            brush.centred(address, page.centreX(), words.bottom() + ADDRESS / 2, style, Tone.INK);
            words = words.inset(0, 0, 0, side + 36);
        }
        double y = paragraph(
                brush,
                words,
                words.centreY() - 100,
                status,
                TextStyle.bold(36),
                url.isEmpty() ? Tone.MUTED : Tone.GOOD);
        paragraph(brush, words, y + 20, remark, TextStyle.plain(24), Tone.MUTED);
    }

    /** Returns where it ends. */
    private static double paragraph(Brush brush, Box box, double top, String text, TextStyle style, Tone tone) {
        double y = top;
        for (String line : brush.wrap(text, style, box.width(), 3)) {
            brush.text(line, box.x(), y + style.size() * 0.6, style, tone);
            y += style.size() * 1.2;
        }
        return y;
    }

    /** Black on white in either theme, as some cameras read nothing else. */
    private void code(Painter painter, Box box) {
        ByteMatrix modules;
        try {
            modules = Encoder.encode(url, ErrorCorrectionLevel.M, Map.of(EncodeHintType.CHARACTER_SET, "UTF-8"))
                    .getMatrix();
        } catch (WriterException e) {
            throw new IllegalArgumentException("too long for a QR code: " + url, e);
        }
        double module = box.width() / (modules.getWidth() + 2 * QUIET_ZONE);
        Box inside = box.inset(QUIET_ZONE * module);
        painter.fill(box, module, 0xFFFFFF);
        for (int y = 0; y < modules.getHeight(); y++) {
            for (int x = 0; x < modules.getWidth(); x++) {
                if (modules.get(x, y) == 1) {
                    // A little larger, so that no seam shows between two modules.
                    painter.fill(
                            new Box(inside.x() + x * module, inside.y() + y * module, module, module).inset(-0.3),
                            0,
                            0);
                }
            }
        }
    }
}
