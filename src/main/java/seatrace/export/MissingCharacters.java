package seatrace.export;

import java.awt.Font;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import seatrace.draw.paint.Picture;
import seatrace.io.Words;

/** Notes the characters of an export that neither the packaged fonts nor this machine's can draw. */
public final class MissingCharacters {
    private static final int MOST_NAMED = 6;

    private final Set<Integer> missing = new LinkedHashSet<>();

    /** The same picture, with its text noted as it is drawn. */
    public Picture watch(Picture picture) {
        return TextFilter.over(picture, run -> {
            for (String word : run.text().split(" ", -1)) {
                Font font = Fonts.of(run.style(), word);
                word.codePoints().filter(c -> !font.canDisplay(c) && isInked(c)).forEach(missing::add);
            }
            return true;
        });
    }

    /** Joiners and variation selectors leave no mark of their own. */
    private static boolean isInked(int codePoint) {
        return Character.getType(codePoint) != Character.FORMAT
                && !Character.UnicodeBlock.VARIATION_SELECTORS.equals(Character.UnicodeBlock.of(codePoint));
    }

    /** Empty if every character could be drawn. */
    public String warning() {
        List<String> named = missing.stream()
                .map(c -> String.format(Locale.ROOT, "%c (U+%04X)", c, c))
                .toList();
        return named.isEmpty()
                ? ""
                : "no font on this machine has " + Words.list(named, MOST_NAMED)
                        + ", so a box may stand there; install a font that does, such as Noto, and export again";
    }
}
