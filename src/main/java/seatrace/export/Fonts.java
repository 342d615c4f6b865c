package seatrace.export;

import java.awt.Font;
import java.awt.FontFormatException;
import java.awt.Shape;
import java.awt.font.FontRenderContext;
import java.awt.font.TextLayout;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.fontbox.ttf.OTFParser;
import org.apache.fontbox.ttf.TrueTypeFont;
import org.apache.pdfbox.io.RandomAccessReadBuffer;
import seatrace.draw.paint.TextStyle;
import seatrace.io.BadInputException;

/** The packaged fonts as Java2D has them. */
final class Fonts {
    private static final FontRenderContext EXACT = new FontRenderContext(null, true, true);
    private static final Map<TextStyle.Face, Font> FACES = new ConcurrentHashMap<>();

    private Fonts() {}

    /** For text that the packaged font has no glyphs for, the system's own. */
    static Font of(TextStyle style, String text) {
        Font face = packaged(style.face());
        if (face.canDisplayUpTo(text) >= 0) {
            face = new Font(Font.SANS_SERIF, style.face() == TextStyle.Face.BOLD ? Font.BOLD : Font.PLAIN, 1);
        }
        return face.deriveFont((float) style.size());
    }

    static Font packaged(TextStyle.Face face) {
        return FACES.computeIfAbsent(face, Fonts::load);
    }

    /** Whether the text is drawn in the packaged font with one glyph for each character, side by side. */
    static boolean isSimple(String text, TextStyle style) {
        return packaged(style.face()).canDisplayUpTo(text) < 0
                && !Font.textRequiresLayout(text.toCharArray(), 0, text.length());
    }

    /** The number of a character's glyph in the packaged font's file. */
    static int glyph(TextStyle.Face face, int codePoint) {
        return packaged(face)
                .createGlyphVector(EXACT, Character.toString(codePoint))
                .getGlyphCode(0);
    }

    /** The shape of text that is not empty, from the start of its baseline. */
    static Shape outline(String text, TextStyle style) {
        return new TextLayout(text, of(style, text), EXACT).getOutline(null);
    }

    /** The packaged font's file, for the formats that carry it with them. */
    static TrueTypeFont file(TextStyle.Face face) throws IOException {
        try (InputStream in = face.open()) {
            return new OTFParser().parse(new RandomAccessReadBuffer(in));
        }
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
