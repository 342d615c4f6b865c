package seatrace.scenario.files;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import seatrace.io.BadInputException;
import seatrace.io.Photo;
import seatrace.io.SlideText;
import seatrace.io.SourceLine;
import seatrace.io.Words;

/** Finds the pictures that a talk's plain slides name, each with its own line of the talk's file. */
final class SlidePhotos {
    private static final int MOST = 6;
    private static final int MOST_QUOTED = 60;

    private final List<String> lines;
    private final @Nullable Path talk;

    /** {@code text} is that of the file {@code talk}; a shipped talk has no file. */
    SlidePhotos(String text, @Nullable Path talk) {
        lines = text.lines().toList();
        this.talk = talk;
    }

    List<Photo.Use> of(YamlValue text) {
        List<Photo.Use> uses = new ArrayList<>();
        for (SlideText.Mention mention : mentions(text.text())) {
            SourceLine place = lineOf(mention, text.place());
            if (uses.size() == MOST) {
                throw place.error("a slide has at most " + MOST + " pictures");
            }
            try {
                Photo photo = Photo.read(find(mention.path()));
                String alt =
                        mention.alt().isEmpty() ? String.valueOf(photo.file().getFileName()) : mention.alt();
                uses.add(new Photo.Use(photo, alt, place));
            } catch (BadInputException e) {
                throw place.error(e.reason());
            } catch (InvalidPathException e) {
                throw place.error("that is no file name here: " + e.getReason());
            }
        }
        return List.copyOf(uses);
    }

    /** Every file that a slide's text may mean, whether or not it is there. */
    static List<String> names(String text) {
        return mentions(text).stream()
                .flatMap(mention -> spellings(mention.path()))
                .filter(name -> !isAddress(name) && !isAbsolute(name))
                .toList();
    }

    private static List<SlideText.Mention> mentions(String text) {
        return text.contains("![") ? SlideText.read(text).pictures() : List.of();
    }

    /** YAML may fold the text's lines, so the picture is looked for in the file's own. */
    private SourceLine lineOf(SlideText.Mention mention, SourceLine start) {
        int seen = 0;
        for (int line = start.line(); line <= lines.size(); line++) {
            seen += SlideText.openings(lines.get(line - 1));
            if (seen > mention.opening()) {
                return start.down(line - start.line());
            }
        }
        return start;
    }

    private Path find(String path) {
        String quoted = "'" + Words.cut(path, MOST_QUOTED) + "'";
        if (spellings(path).anyMatch(SlidePhotos::isAddress)) {
            throw new BadInputException("the picture " + quoted
                    + " is an address, and nothing is fetched; save it beside the talk, and give its file's name");
        }
        if (spellings(path).anyMatch(SlidePhotos::isAbsolute)) {
            throw new BadInputException("the picture " + quoted
                    + " would not move with the talk; copy it beside the talk, and give its path from there");
        }
        return spellings(path)
                .filter(name -> !name.isEmpty())
                .flatMap(name -> Stream.ofNullable(talk).map(file -> file.resolveSibling(name)))
                .filter(Files::exists)
                .findFirst()
                .orElseThrow(() -> new BadInputException("no picture " + quoted + ": it is no file beside this one"));
    }

    /** As typed, and as editors write it, with %20 for a space. */
    private static Stream<String> spellings(String path) {
        try {
            return Stream.of(path, URLDecoder.decode(path.replace("+", "%2B"), StandardCharsets.UTF_8))
                    .distinct();
        } catch (IllegalArgumentException onlyAPerCent) {
            return Stream.of(path);
        }
    }

    /** A URL, or a Windows share. */
    private static boolean isAddress(String path) {
        return path.matches("(?s)(\\p{Alpha}[\\p{Alnum}+.-]+://|(?i:data|file):|[/\\\\]{2}).*");
    }

    private static boolean isAbsolute(String path) {
        return path.matches("(?s)(\\p{Alpha}:)?[/\\\\].*");
    }
}
