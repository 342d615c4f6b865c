package seatrace.scenario;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a scenario file. A variant is the file's own keys with some of them replaced. */
public final class LessonReader {
    private static final List<String> SHARED_KEYS = List.of(
            "venue",
            "engine",
            "isolation",
            "stock",
            "pool",
            "retries",
            "setup",
            "vars",
            "clock",
            "script",
            "fans",
            "order",
            "crowd",
            "rules",
            "values",
            "expect",
            "show",
            "intro",
            "question",
            "closing");

    private LessonReader() {}

    /** {@code beside} is the file next to which script files are found; text from elsewhere has none. */
    public static Lesson read(String id, String text, String fileName, @Nullable Path beside) {
        YamlValue.Fields top = YamlValue.parse(text, fileName).fields(keys("title", "scripts", "variants"));
        String title = top.text("title", id);
        ScriptFinder scripts = new ScriptFinder(top.map("scripts"), beside);
        List<Lesson.Variant> variants = new ArrayList<>();
        top.map("variants").forEach((name, value) -> {
            YamlValue.Fields own =
                    value.isEmpty() ? new YamlValue.Fields(value, Map.of()) : value.fields(keys("label"));
            String label = own.text("label", name);
            variants.add(new Lesson.Variant(
                    name, label, new ScenarioReader(top.overriddenBy(own), scripts).read(title, label)));
        });
        if (variants.isEmpty()) {
            variants.add(new Lesson.Variant("main", "", new ScenarioReader(top, scripts).read(title, "")));
        }
        return new Lesson(id, title, List.copyOf(variants));
    }

    private static List<String> keys(String... more) {
        return Stream.concat(Stream.of(more), SHARED_KEYS.stream()).toList();
    }
}
