package seatrace.scenario.files;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;
import seatrace.io.BadInputException;

/**
 * The text of a talk's file, and the changes that the window makes to it. A change touches only the lines that it is about,
 * and is read back before it is returned.
 */
public final class TalkText {
    private final String text;
    private final String fileName;
    private final String title;
    private final List<PartEntry> parts;
    private final boolean listed;

    /** Checks the file's shape, but does not open its lessons. */
    public TalkText(String text, String fileName) {
        this.text = text;
        this.fileName = fileName;
        YamlValue.Fields top = TalkReader.top(text, fileName);
        title = top.require("talk").text();
        listed = top.require("parts").isList();
        parts = top.require("parts").list().stream().map(PartEntry::read).toList();
    }

    /** A talk of one slide, which has its title. */
    public static TalkText titled(String title, String fileName) {
        return new TalkText("talk: x\nparts:\n  - slide: x\n", fileName)
                .retitle(title)
                .change(0, PartEntry.of(PartKind.SLIDE, title));
    }

    public String text() {
        return text;
    }

    public String title() {
        return title;
    }

    public List<PartEntry> parts() {
        return parts;
    }

    public TalkText retitle(String newTitle) {
        if (newTitle.isBlank()) {
            throw new BadInputException("A talk needs a title.");
        }
        return edited(newTitle.strip(), parts, yaml -> yaml.put(yaml.root, "talk", newTitle.strip()));
    }

    public TalkText insertAfter(int index, PartEntry part) {
        if (parts.size() >= TalkReader.MOST_PARTS) {
            throw new BadInputException("A talk has at most " + TalkReader.MOST_PARTS + " parts.");
        }
        List<PartEntry> wanted = new ArrayList<>(parts);
        wanted.add(index + 1, part);
        Map<String, Object> map = new LinkedHashMap<>();
        part.kind().keys().stream().filter(part.values()::containsKey).forEach(key -> map.put(key, value(part, key)));
        return asList().edited(title, wanted, yaml -> yaml.insertAfter(list(yaml), index, map));
    }

    /** The part's comments stay in the file. */
    public TalkText remove(int index) {
        if (parts.size() == 1) {
            throw new BadInputException("A talk needs at least one part.");
        }
        List<PartEntry> wanted = new ArrayList<>(parts);
        wanted.remove(index);
        return edited(title, wanted, yaml -> yaml.remove(list(yaml), index));
    }

    public TalkText move(int from, int to) {
        List<PartEntry> wanted = new ArrayList<>(parts);
        wanted.add(to, wanted.remove(from));
        return from == to ? this : edited(title, wanted, yaml -> yaml.move(list(yaml), from, to));
    }

    /** Rewrites those keys of a part that differ. It stays of the same kind. */
    public TalkText change(int index, PartEntry part) {
        TalkText changed = this;
        for (String key : part.kind().keys()) {
            if (!part.list(key).equals(parts.get(index).list(key))) {
                List<PartEntry> wanted = new ArrayList<>(changed.parts);
                wanted.set(index, wanted.get(index).with(key, part.list(key)));
                Object value = part.list(key).isEmpty() ? null : value(part, key);
                changed = changed.asList()
                        .asMap(index)
                        .edited(
                                title,
                                wanted,
                                yaml -> yaml.put(list(yaml).children().get(index), key, value));
            }
        }
        return changed;
    }

    private static Object value(PartEntry part, String key) {
        if (key.equals(Changes.KEY)) {
            return new Yaml().compose(new StringReader(part.text(key)));
        }
        return part.list(key).size() > 1 || key.equals("variants") ? part.list(key) : part.text(key);
    }

    /** The reader takes a lone part for a list of one. */
    private TalkText asList() {
        return listed ? this : edited(title, parts, yaml -> yaml.wrapInList(list(yaml)));
    }

    /** The reader takes a bare name for a lesson. */
    private TalkText asMap(int index) {
        return edited(title, parts, yaml -> {
            YamlSpan part = list(yaml).children().get(index);
            return part.shape() == YamlSpan.Shape.MAP
                    ? yaml.text
                    : yaml.wrapInMap(list(yaml), part, PartKind.LESSON.key());
        });
    }

    private static YamlSpan list(YamlEdit yaml) {
        return yaml.root.children().get(yaml.root.indexOf("parts") + 1);
    }

    /** Text under a {@code |} reads best, but would take in an indented comment after it. Then quotes are used. */
    private TalkText edited(String wantedTitle, List<PartEntry> wantedParts, Function<YamlEdit, String> edit) {
        String plain = text.replace("\r\n", "\n").replace('\r', '\n');
        String lineBreak = text.contains("\r\n") ? "\r\n" : "\n";
        return Stream.of(true, false)
                .map(blockText -> edit.apply(new YamlEdit(plain.endsWith("\n") ? plain : plain + "\n", blockText)))
                .flatMap(written -> readBack(written.replace("\n", lineBreak)).stream())
                .filter(read -> read.title.equals(wantedTitle) && read.parts.equals(wantedParts))
                .findFirst()
                .orElseThrow(
                        () -> new BadInputException(
                                fileName
                                        + ": this change would alter other parts too, as when they share an anchor (&name). Make it in the file."));
    }

    private Optional<TalkText> readBack(String written) {
        try {
            return Optional.of(written.equals(text) ? this : new TalkText(written, fileName));
        } catch (BadInputException e) {
            return Optional.empty();
        }
    }
}
