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
import seatrace.scenario.Scenario;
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

    /** There is one only for a built-in variant as it is written, though a talk may give it another intro and closing. */
    public static Optional<History> recording(Lesson lesson, Lesson.Variant variant) {
        Scenario.Story story = variant.scenario().story();
        return Stream.of(lesson.id())
                .filter(Library.lessonIds()::contains)
                .flatMap(id -> Library.open(id).variants().stream())
                .filter(own -> own.id().equals(variant.id())
                        && own.scenario()
                                .reworded(story.title(), story.intro(), story.closing())
                                .equals(variant.scenario()))
                .findFirst()
                .flatMap(own -> read(FOLDER + fileName(lesson.id(), own.id()))
                        .map(history -> own.equals(variant) ? history : reworded(history.trace(), story)));
    }

    private static History reworded(Trace trace, Scenario.Story story) {
        return new History(trace.reworded(story.intro().isEmpty() ? null : story.intro(), story.closing()));
    }

    private static Optional<History> read(String name) {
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
