package seatrace.draw.paint;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import seatrace.io.TextFiles;

/** Light or dark. */
public enum Theme {
    LIGHT,
    DARK;

    private static final Map<Theme, Map<Tone, Integer>> COLOURS = read();

    /** As 0xRRGGBB. */
    public int rgb(Tone tone) {
        return requireNonNull(requireNonNull(COLOURS.get(this)).get(tone));
    }

    /** {@code share} of one colour over another. */
    public static int blend(int over, int ground, double share) {
        int mixed = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            mixed |= (int) Math.round(share * ((over >> shift) & 255) + (1 - share) * ((ground >> shift) & 255))
                    << shift;
        }
        return mixed;
    }

    public String styleClass() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static Map<Theme, Map<Tone, Integer>> read() {
        String css = TextFiles.resource("/css/palette.css");
        Map<Theme, Map<Tone, Integer>> themes = new EnumMap<>(Theme.class);
        for (Theme theme : values()) {
            int start = css.indexOf("." + theme.styleClass() + " {");
            Map<Tone, Integer> colours = new EnumMap<>(Tone.class);
            Pattern.compile("-st-([\\w-]+): #(\\w{6})")
                    .matcher(css.substring(start, css.indexOf('}', start)))
                    .results()
                    .forEach(rule -> colours.put(
                            Tone.valueOf(rule.group(1).toUpperCase(Locale.ROOT).replace('-', '_')),
                            Integer.parseInt(rule.group(2), 16)));
            themes.put(theme, colours);
        }
        return themes;
    }
}
