package seatrace.scenario.files;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import seatrace.io.TextFiles;
import seatrace.scenario.Engine;
import seatrace.scenario.Talk;

/** The talks that ship in {@code assets/talks}, and the way in for a user's own. */
public final class Talks {
    public static final List<String> FOR_SPEAKERS = List.of("ten-minutes", "forty-minutes", "ninety-minutes");
    public static final List<String> PATHS = List.of("one-hour", "interview");
    public static final List<String> IDS =
            Stream.concat(FOR_SPEAKERS.stream(), PATHS.stream()).toList();

    private static final Pattern TALK_KEY = Pattern.compile("(?im)^[ {]*[\"']?(talk|parts)[\"']?\\s*:");

    private Talks() {}

    /** Whether it is a shipped talk's id, or a YAML file with {@code talk:} at its top level. */
    public static boolean isTalk(String idOrFile) {
        if (IDS.contains(idOrFile)) {
            return true;
        }
        if (Library.isBuiltIn(idOrFile) || !idOrFile.matches("(?is).*\\.ya?ml") || !new File(idOrFile).isFile()) {
            return false;
        }
        String text = source(idOrFile);
        if (!TALK_KEY.matcher(text).find()) {
            return false;
        }
        YamlValue top = YamlValue.parse(text, idOrFile);
        return top.isMap() && top.map().keySet().stream().anyMatch(key -> key.matches("(?i)talk|parts"));
    }

    /** The text of a talk's file. */
    public static String source(String idOrFile) {
        return IDS.contains(idOrFile)
                ? TextFiles.asset("talks/" + idOrFile + ".yaml")
                : TextFiles.read(Path.of(idOrFile));
    }

    /** {@code engine} is for the scenarios that name none. */
    public static Talk open(String idOrFile, Engine engine) {
        return read(source(idOrFile), idOrFile, engine);
    }

    /** Reads {@code text} as if it were that talk's. */
    public static Talk read(String text, String idOrFile, Engine engine) {
        return read(text, idOrFile, engine, new Memo());
    }

    public static Talk read(String text, String idOrFile, Engine engine, Memo memo) {
        boolean shipped = IDS.contains(idOrFile);
        return TalkReader.read(
                text, shipped ? idOrFile + ".yaml" : idOrFile, shipped ? null : Path.of(idOrFile), engine, memo);
    }

    /** What a button calls a shipped talk. */
    public static String label(String id) {
        return List.of("10 minutes", "40 minutes", "90-minute class", "Learn it in an hour", "Prepare for an interview")
                .get(IDS.indexOf(id));
    }

    /** Every built-in lesson, in teaching order. */
    public static Talk catalogue(Engine engine) {
        return new Talk(
                "All lessons",
                Library.lessonIds().stream()
                        .flatMap(id -> Talk.of(Library.open(id, engine)).parts().stream())
                        .toList());
    }
}
