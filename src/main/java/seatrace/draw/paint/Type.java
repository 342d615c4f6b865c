package seatrace.draw.paint;

import static java.util.Objects.requireNonNull;

import java.io.InputStream;

/** A typeface at a size. */
public record Type(Face face, double size) {
    public static final Type TITLE = bold(14);
    public static final Type BODY = plain(13);
    public static final Type SMALL = plain(12);
    public static final Type SMALL_BOLD = bold(12);
    public static final Type TINY = plain(11);
    public static final Type TINY_BOLD = bold(11);
    public static final Type CODE = new Type(Face.MONO, 12);

    /** The fonts are packaged, so that pictures come out alike on every machine. */
    public enum Face {
        PLAIN("inter/Inter-Regular.otf"),
        BOLD("inter/Inter-SemiBold.otf"),
        MONO("jetbrains_mono/JetBrainsMono-Regular.ttf");

        private final String file;

        Face(String file) {
            this.file = file;
        }

        public InputStream open() {
            return requireNonNull(Type.class.getResourceAsStream("/com/formdev/flatlaf/fonts/" + file));
        }
    }

    public static Type plain(double size) {
        return new Type(Face.PLAIN, size);
    }

    public static Type bold(double size) {
        return new Type(Face.BOLD, size);
    }
}
