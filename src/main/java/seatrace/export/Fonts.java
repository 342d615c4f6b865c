package seatrace.export;

import java.awt.Font;
import java.awt.FontFormatException;
import java.awt.font.FontRenderContext;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import seatrace.draw.paint.TextStyle;
import seatrace.io.BadInputException;

/** The packaged fonts as Java2D has them. */
final class Fonts {
    private static final FontRenderContext EXACT = new FontRenderContext(null, true, true);
    private static final Map<TextStyle.Face, Font> FACES = new ConcurrentHashMap<>();

    private Fonts() {}

    /** For text that the packaged font has no glyphs for, the system's own. */
    static Font of(TextStyle style, String text) {
        Font face = FACES.computeIfAbsent(style.face(), Fonts::load);
        if (face.canDisplayUpTo(text) >= 0) {
            face = new Font(Font.SANS_SERIF, style.face() == TextStyle.Face.BOLD ? Font.BOLD : Font.PLAIN, 1);
        }
        return face.deriveFont((float) style.size());
    }

    static double width(String text, TextStyle style) {
        return of(style, text).getStringBounds(text, EXACT).getWidth();
    }

    private static Font load(TextStyle.Face face) {
        try (InputStream in = face.open()) {
            return Font.createFont(Font.TRUETYPE_FONT, in);
        } catch (IOException | FontFormatException | InternalError | LinkageError e) {
            throw new BadInputException("cannot load fonts for the picture (" + e.getMessage()
                    + "); on Linux, Java needs fontconfig and FreeType installed");
        }
    }
}
