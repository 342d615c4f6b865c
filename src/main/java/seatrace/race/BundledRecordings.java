package seatrace.race;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import seatrace.io.TextFiles;
import seatrace.scenario.Lesson;
import seatrace.scenario.files.Library;
import seatrace.trace.Trace;
import seatrace.trace.file.Recording;
import seatrace.trace.history.History;

/** Recordings of real runs that come with the lessons which need MySQL or Redis, for machines that have neither. */
public final class BundledRecordings {
    private static final String FOLDER = "recordings/";

    private BundledRecordings() {}

    /** It holds a mark of the lesson's text, so a recording of an older text is not found. */
    public static String fileName(String lesson, String variant) {
        CRC32 mark = new CRC32();
        mark.update(Library.source(lesson).replace("\r\n", "\n").getBytes(StandardCharsets.UTF_8));
        return lesson + "." + variant + "." + HexFormat.of().toHexDigits((int) mark.getValue()) + Recording.EXTENSION;
    }

    public static Optional<History> recording(Lesson lesson, Lesson.Variant variant) {
        if (!Library.lessonIds().contains(lesson.id())
                || !Library.open(lesson.id()).variants().contains(variant)) {
            return Optional.empty();
        }
        String name = FOLDER + fileName(lesson.id(), variant.id());
        return TextFiles.hasAsset(name)
                ? Optional.of(Recording.read(
                                name,
                                () -> requireNonNull(BundledRecordings.class.getResourceAsStream("/assets/" + name)))
                        .history())
                : Optional.empty();
    }

    /** Writes a variant's recording in place of its earlier ones. */
    public static void remake(Path folder, String lesson, String variant, Trace trace) {
        String name = fileName(lesson, variant);
        Recording.write(trace, folder.resolve(name));
        Stream.ofNullable(folder.toFile()
                        .listFiles((parent, other) -> other.startsWith(lesson + "." + variant + ".")
                                && other.endsWith(Recording.EXTENSION)
                                && !other.equals(name)))
                .flatMap(Stream::of)
                .forEach(File::delete);
    }
}
