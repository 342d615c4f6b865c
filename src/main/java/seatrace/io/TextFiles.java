package seatrace.io;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads the text files that people write and the ones that we ship. */
public final class TextFiles {
    public static final int MAX_BYTES = 1 << 20;

    private TextFiles() {}

    public static String read(Path file) {
        return read(file, MAX_BYTES);
    }

    public static String read(Path file, int mostBytes) {
        return read(file, mostBytes, "");
    }

    /** {@code howToSave}, unless empty, is the advice for a file that is not UTF-8. */
    public static String read(Path file, int mostBytes, String howToSave) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(mostBytes + 1);
            if (bytes.length > mostBytes) {
                throw new BadInputException(file + ": larger than the limit of " + (mostBytes >> 20) + " MB");
            }
            StringWriter text = new StringWriter(bytes.length);
            new UnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
            return text.toString();
        } catch (IOException e) {
            throw e instanceof CharacterCodingException && !howToSave.isEmpty()
                    ? new BadInputException(file + ": not UTF-8 text; " + howToSave)
                    : BadInputException.of(file, "read", e);
        }
    }

    /** A file under {@code assets/}. */
    public static String asset(String name) {
        return resource("/assets/" + name);
    }

    public static boolean hasAsset(String name) {
        return TextFiles.class.getResource("/assets/" + name) != null;
    }

    public static String resource(String name) {
        try (InputStream in = TextFiles.class.getResourceAsStream(name)) {
            return new String(requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
