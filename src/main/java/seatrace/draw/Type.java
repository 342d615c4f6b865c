package seatrace.draw;

import static java.util.Objects.requireNonNull;

import java.io.InputStream;

/** A typeface at a size. */
public record Type(Face face, double size) {
    static final Type TITLE = bold(14);
    static final Type BODY = plain(13);
    static final Type SMALL = plain(12);
    static final Type SMALL_BOLD = bold(12);
    static final Type TINY = plain(11);
    static final Type TINY_BOLD = bold(11);
    static final Type CODE = new Type(Face.MONO, 12);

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

    static Type plain(double size) {
        return new Type(Face.PLAIN, size);
    }

    static Type bold(double size) {
        return new Type(Face.BOLD, size);
    }
}
