package seatrace.app.talk;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import seatrace.io.BadInputException;
import seatrace.io.WholeFile;
import seatrace.scenario.Engine;
import seatrace.scenario.Lesson;
import seatrace.scenario.Segment;
import seatrace.scenario.Talk;
import seatrace.scenario.files.Memo;
import seatrace.scenario.files.TalkText;
import seatrace.scenario.files.Talks;

/**
 * A talk as it was read.
 *
 * @param source a shipped talk's id, or a file
 * @param stamps of every file that it was read from, for {@link FileWatch}
 * @param memo what the reading made, for the next one
 */
public record TalkFile(String source, TalkText text, Talk talk, Map<Path, String> stamps, Memo memo) {
    /** Not for the UI thread. */
    static TalkFile read(String source, Engine engine) {
        // Stamped before it is read, so that a save in between is not missed.
        Map<Path, String> before = Talks.IDS.contains(source) ? Map.of() : FileWatch.stamps(named(source));
        String text = Talks.source(source);
        Memo memo = new Memo();
        Talk talk = Talks.read(text, source, engine, memo);
        return new TalkFile(source, new TalkText(text, source), talk, Map.of(), memo).stamped(before);
    }

    /** Writes the file, unless the text is not that of a talk which can be presented. Not for the UI thread. */
    static TalkFile write(Path file, TalkText text, Engine engine, Memo memo) {
        Talk talk = Talks.read(text.text(), file.toString(), engine, memo);
        try {
            // A link stays a link, and a file that its owner has protected stays as it is.
            Path real = Files.exists(file) ? file.toRealPath() : file;
            if (Files.exists(real) && !Files.isWritable(real)) {
                throw new BadInputException(file + ": cannot write: it is read-only");
            }
            WholeFile.writeText(real, text.text());
        } catch (IOException e) {
            throw BadInputException.of(file, "write", e);
        }
        return new TalkFile(file.toString(), text, talk, Map.of(), memo).stamped(FileWatch.stamps(named(file, text)));
    }

    /** {@code before} is the text that was changed, and {@code alone} whether nobody else had saved any of the files. */
    record Edited(TalkFile file, String before, boolean alone) {}

    /** Changes the file as it is now. Not for the UI thread. */
    Edited edit(UnaryOperator<TalkText> change, Engine engine) {
        boolean alone = FileWatch.stamps(stamps.keySet()).equals(stamps)
                && Talks.source(source).equals(text.text());
        // A mistake that somebody has saved is reported with its own line, and is not written over.
        TalkFile before = alone ? this : read(source, engine);
        TalkText after = change.apply(before.text);
        try {
            return new Edited(write(Path.of(source), after, engine, before.memo.next()), before.text.text(), alone);
        } catch (BadInputException e) {
            // The line would be one of a text that nobody has seen.
            throw e.line() > 0 ? new BadInputException("Not saved: " + e.reason() + ".") : e;
        }
    }

    /** The file, and as far as it can be read the files that it names, whether or not they are there. */
    static List<Path> named(String source) {
        try {
            return named(Path.of(source), new TalkText(Talks.source(source), source));
        } catch (BadInputException e) {
            return List.of(Path.of(source));
        }
    }

    private static List<Path> named(Path file, TalkText text) {
        List<Path> files = new ArrayList<>(List.of(file));
        try {
            text.parts().stream()
                    .flatMap(part -> Stream.concat(part.fileNames().stream(), part.pictureNames().stream()))
                    .forEach(name -> files.add(file.resolveSibling(name)));
            return files;
        } catch (BadInputException | InvalidPathException e) {
            return files;
        }
    }

    private TalkFile stamped(Map<Path, String> known) {
        List<Lesson.Variant> own = talk.parts().stream()
                .filter(part -> !part.files().isEmpty())
                .flatMap(part -> part.segments().stream())
                .flatMap(segment -> segment.races().stream())
                .map(Segment.Variant::variant)
                .toList();
        Map<Path, String> all =
                new HashMap<>(FileWatch.stamps(LessonFiles.sqlFiles(own).toList()));
        all.putAll(known);
        return new TalkFile(source, text, talk, Map.copyOf(all), memo);
    }

    public boolean isShipped() {
        return Talks.IDS.contains(source);
    }

    public String name() {
        return new File(source).getName();
    }
}
