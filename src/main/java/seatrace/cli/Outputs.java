package seatrace.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import seatrace.io.BadInputException;

/** Keeps a mistyped output name from overwriting somebody's own file. */
final class Outputs {
    private Outputs() {}

    /** Refuses an {@code output} that is the {@code source}, or an existing file with one of the {@code endings}. */
    static void requireSafe(@Nullable Path output, String source, String... endings) {
        if (output == null || !Files.exists(output)) {
            return;
        }
        if (isSame(output, source)) {
            throw new BadInputException(output + ": this is the file being read; choose another name for the result");
        }
        if (Stream.of(endings).anyMatch(output.toString().toLowerCase(Locale.ROOT)::endsWith)) {
            throw new BadInputException(output + ": another kind of file has this name; choose another for the result");
        }
    }

    private static boolean isSame(Path output, String source) {
        try {
            return new File(source).exists() && Files.isSameFile(output, Path.of(source));
        } catch (IOException e) {
            throw BadInputException.of(output, "write", e);
        }
    }
}
