package seatrace.app.help;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import seatrace.scenario.Lesson;
import seatrace.scenario.files.Library;

/** The lessons by chapter, and the search through them. */
public final class LessonIndex {
    /** A lesson, or with no id a heading. */
    public record Row(String id, String text) {
        public boolean isHeading() {
            return id.isEmpty();
        }
    }

    private final List<Row> contents = new ArrayList<>();
    private final List<TextSearch.Entry<Row>> entries = new ArrayList<>();

    /** Reads every lesson, which is too slow for the UI thread. Any word of its file finds one, so "NOWAIT" and "40001" work. */
    public LessonIndex() {
        for (Library.Chapter chapter : Library.chapters()) {
            contents.add(new Row("", chapter.title()));
            for (String id : chapter.lessons()) {
                Lesson lesson = Library.open(id);
                String variants =
                        lesson.variants().stream().map(Lesson.Variant::label).collect(Collectors.joining(" "));
                Row row = new Row(id, lesson.title());
                contents.add(row);
                entries.add(new TextSearch.Entry<>(
                        row, lesson.title(), id + " " + variants, chapter.title() + " " + Library.source(id)));
            }
        }
    }

    /** Every chapter for a blank query. Otherwise the lessons that match, under headings that say where. */
    public List<Row> matching(String query) {
        if (query.isBlank()) {
            return List.copyOf(contents);
        }
        return TextSearch.find(entries, query).stream()
                .flatMap(hit -> Stream.of(new Row("", heading(hit.match())), hit.item()))
                .distinct()
                .toList();
    }

    private static String heading(TextSearch.Match match) {
        return switch (match) {
            case WHOLE_TITLE, TITLE -> "In the title";
            case NAMES -> "In the name of the lesson or a variant";
            case TEXT -> "In the chapter, the SQL or the captions";
        };
    }
}
