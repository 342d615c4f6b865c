package seatrace.export;

import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import seatrace.io.BadInputException;

/** The kinds of file that a race can be exported to. */
public enum Format {
    PNG,
    SVG,
    GIF,
    PPTX;

    public static Format of(Path file) {
        return Stream.of(values())
                .filter(format -> file.toString().toLowerCase(Locale.ROOT).endsWith(format.extension()))
                .findFirst()
                .orElseThrow(() -> new BadInputException(file + ": the name must end in .png, .svg, .gif or .pptx"));
    }

    public String extension() {
        return "." + name().toLowerCase(Locale.ROOT);
    }
}
