package seatrace.scenario.files;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A part as its file has it, with names where {@link seatrace.scenario.Talk.Part} has lessons.
 *
 * @param values by key; a text is a list of one, and a key with nothing after it is left out. All that stands under {@code with} is one text, in brackets
 */
public record PartEntry(PartKind kind, Map<String, List<String>> values) {
    private static final Pattern FILE_NAME = Pattern.compile("(?i).{1,255}\\.(sql|csv|tsv|xlsx|json)");

    public static PartEntry of(PartKind kind, String... names) {
        return new PartEntry(kind, Map.of()).with(kind.key(), List.of(names));
    }

    static PartEntry read(YamlValue part) {
        if (!part.isMap()) {
            return of(PartKind.LESSON, part.text());
        }
        PartKind kind = PartKind.of(part);
        YamlValue.Fields fields = part.fields(kind.keys());
        PartEntry entry = of(kind);
        for (String key : kind.keys()) {
            if (key.equals("rows")) {
                // The window never rewrites a page's remedies.
                continue;
            }
            entry = entry.with(
                    key,
                    key.equals(Changes.KEY)
                            ? fields.get(key).map(YamlValue::inBrackets).stream()
                                    .toList()
                            : fields.list(key).stream().map(YamlValue::text).toList());
        }
        return entry;
    }

    public List<String> list(String key) {
        return values.getOrDefault(key, List.of());
    }

    public String text(String key) {
        return list(key).stream().findFirst().orElse("");
    }

    public PartEntry with(String key, String text) {
        return with(key, List.of(text));
    }

    public PartEntry with(String key, List<String> texts) {
        List<String> kept = texts.stream()
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .toList();
        Map<String, List<String>> changed = new HashMap<>(values);
        changed.compute(key, (same, old) -> kept.isEmpty() ? null : kept);
        return new PartEntry(kind, Map.copyOf(changed));
    }

    /** The keys under {@code with}, in brackets; empty if it has none. */
    public String changes() {
        return text(Changes.KEY);
    }

    public PartEntry withChanges(String changes) {
        return with(Changes.KEY, changes);
    }

    /** The label that its changes give the race, if they give one. */
    public Optional<String> label() {
        return Optional.of(changes())
                .filter(changes -> !changes.isEmpty())
                .flatMap(changes -> LessonReader.variantKeys(YamlValue.parse(changes, Changes.KEY))
                        .get("label"))
                .map(YamlValue::text);
    }

    public PartEntry labelled(String label) {
        YamlEdit yaml = new YamlEdit(changes() + "\n", false);
        return label().isEmpty()
                ? this
                : withChanges(YamlValue.parse(yaml.put(yaml.root, "label", label.strip()), Changes.KEY)
                        .inBrackets());
    }

    /** The lessons, scripts, plans and recordings that it names which are not built in. */
    public List<String> fileNames() {
        Stream<String> changed = changes().isEmpty()
                ? Stream.empty()
                : YamlValue.parse(changes(), Changes.KEY).texts().filter(FILE_NAME.asMatchPredicate());
        return kind.isTitled()
                ? List.of()
                : Stream.concat(list(kind.key()).stream(), changed)
                        .filter(name -> !Library.isBuiltIn(name))
                        .toList();
    }

    /** The pictures that a plain slide names. */
    public List<String> pictureNames() {
        return kind == PartKind.SLIDE ? SlidePhotos.names(text("text")) : List.of();
    }
}
