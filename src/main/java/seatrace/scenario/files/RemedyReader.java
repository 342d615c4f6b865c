package seatrace.scenario.files;

import java.util.List;
import java.util.function.Function;
import seatrace.io.Words;
import seatrace.scenario.Lesson;
import seatrace.scenario.Segment;
import seatrace.scenario.Talk;

/** Reads the page of which remedy to choose when. Each row names a race that the talk has shown by then. */
final class RemedyReader {
    private static final int MOST_ROWS = 8;
    private static final int MOST_TITLE_LETTERS = 120;
    private static final int MOST_NAME_LETTERS = 40;
    private static final int MOST_WHEN_LETTERS = 120;

    private RemedyReader() {}

    /** {@code lessons} opens a lesson by its name. */
    static Segment.Remedies read(
            YamlValue.Fields fields, List<Talk.Part> earlier, Function<YamlValue, Lesson> lessons) {
        List<YamlValue> rows = fields.require("rows").list();
        if (rows.isEmpty() || rows.size() > MOST_ROWS) {
            throw fields.require("rows")
                    .keyError("1 to " + MOST_ROWS + " remedies fit the page, and this has " + rows.size());
        }
        return new Segment.Remedies(
                words(fields.require("remedies"), MOST_TITLE_LETTERS),
                rows.stream()
                        .map(row -> row.fields(List.of("remedy", "when", "lesson", "variant")))
                        .map(row -> new Segment.Remedies.Row(
                                words(row.require("remedy"), MOST_NAME_LETTERS),
                                words(row.require("when"), MOST_WHEN_LETTERS),
                                race(row, lessons.apply(row.require("lesson")), earlier)))
                        .toList());
    }

    private static String words(YamlValue value, int most) {
        return TalkReader.words(value, most).replaceAll("\\s+", " ");
    }

    /** The last such race, if the talk has it more than once. */
    private static Segment.Variant race(YamlValue.Fields row, Lesson lesson, List<Talk.Part> earlier) {
        YamlValue name = row.require("lesson");
        if (lesson.challenge() != null) {
            throw name.error(lesson.id() + " is a challenge, and a remedy's figures come from a lesson");
        }
        if (lesson.variants().size() > 1 && row.get("variant").isEmpty()) {
            throw name.error("say which 'variant' shows this remedy; " + lesson.id() + " has "
                    + Words.list(
                            lesson.variants().stream().map(Lesson.Variant::id).toList()));
        }
        String variant = row.text("variant", lesson.variant(null).id());
        return earlier.stream()
                .flatMap(part -> part.segments().stream())
                .filter(Segment.Variant.class::isInstance)
                .map(Segment.Variant.class::cast)
                .filter(race -> race.lesson().id().equals(lesson.id())
                        && race.variant().id().equalsIgnoreCase(variant))
                .reduce((first, later) -> later)
                .orElseThrow(() -> row.get("variant")
                        .orElse(name)
                        .error("no 'lesson' part before this one shows " + lesson.id() + " " + variant
                                + ", so this remedy would never have figures"));
    }
}
