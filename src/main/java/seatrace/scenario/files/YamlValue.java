package seatrace.scenario.files;

import static java.util.Objects.requireNonNull;

import java.io.StringReader;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.ReaderException;
import seatrace.io.BadInputException;
import seatrace.io.SourceLine;
import seatrace.scenario.script.Durations;

/** A node of a YAML file that knows its line and its key, and says both when it is not what we need. */
final class YamlValue {
    /** Deeper than any key of a scenario goes. An alias can make a value hold itself. */
    private static final int DEEPEST = 8;

    private final Node node;
    private final String key;
    private final SourceLine keyPlace;

    private YamlValue(Node node, String key, SourceLine keyPlace) {
        this.node = node;
        this.key = key;
        this.keyPlace = keyPlace;
    }

    static YamlValue parse(String text, String file) {
        SourceLine top = new SourceLine(file, 1);
        Node root;
        try {
            root = new Yaml().compose(new StringReader(text));
        } catch (MarkedYAMLException e) {
            String context = e.getContextMark() == null
                    ? ""
                    : " (" + e.getContext() + " from line "
                            + (e.getContextMark().getLine() + 1) + ")";
            String hint = e.getProblem().matches(".*(but got [?:{]|mapping values).*")
                    ? "; put quotes around text that holds ? : or {"
                    : "";
            throw top.down(e.getProblemMark().getLine()).error("not valid YAML: " + e.getProblem() + context + hint);
        } catch (ReaderException e) {
            long line = text.codePoints()
                    .takeWhile(c -> c != e.getCodePoint())
                    .filter(c -> c == '\n')
                    .count();
            throw top.down((int) line).error("not valid YAML: " + e.getMessage());
        } catch (YAMLException e) {
            throw top.error("not valid YAML: " + e.getMessage());
        }
        if (root == null) {
            throw top.error("the file is empty");
        }
        return new YamlValue(root, "the file", top);
    }

    /** Where the value's first line stands. */
    SourceLine place() {
        boolean block = node instanceof ScalarNode scalar
                && (scalar.getScalarStyle() == DumperOptions.ScalarStyle.LITERAL
                        || scalar.getScalarStyle() == DumperOptions.ScalarStyle.FOLDED);
        return placeOf(node).down(block ? 1 : 0);
    }

    BadInputException error(String cause) {
        return place().error(cause);
    }

    BadInputException keyError(String cause) {
        return keyPlace.error(cause);
    }

    BadInputException mustBe(String what) {
        return error(key + " must be " + what
                + (node instanceof ScalarNode scalar ? ", not '" + scalar.getValue() + "'" : ""));
    }

    boolean isEmpty() {
        return node.getTag().equals(Tag.NULL);
    }

    boolean isMap() {
        return node instanceof MappingNode;
    }

    boolean isList() {
        return node instanceof SequenceNode;
    }

    String source() {
        if (node instanceof ScalarNode scalar) {
            return scalar.getValue();
        }
        throw mustBe("text");
    }

    String text() {
        return source().strip();
    }

    /** The text as a keyword, whatever its letter case and spacing. */
    String word() {
        return text().toLowerCase(Locale.ROOT).replaceAll("[\\s_-]+", " ");
    }

    <E extends Enum<E>> E choice(Class<E> type) {
        Map<String, E> byWord = new LinkedHashMap<>();
        EnumSet.allOf(type)
                .forEach(each -> byWord.put(each.name().toLowerCase(Locale.ROOT).replace('_', ' '), each));
        return Optional.ofNullable(byWord.get(word())).orElseThrow(() -> mustBe(String.join(" or ", byWord.keySet())));
    }

    long whole(long min, long max) {
        String digits = text().replace("_", "");
        if (digits.matches("[+-]?\\d{1,18}") && Long.parseLong(digits) >= min && Long.parseLong(digits) <= max) {
            return Long.parseLong(digits);
        }
        throw mustBe("a whole number from " + min + " to " + max);
    }

    double number(double min, double max) {
        if (text().matches("[+-]?\\d{1,15}(\\.\\d+)?")) {
            double number = Double.parseDouble(text());
            if (number >= min && number <= max) {
                return number;
            }
        }
        throw mustBe(Double.isInfinite(max) ? "a number" : "a number from " + (long) min + " to " + (long) max);
    }

    boolean flag() {
        return switch (word()) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw mustBe("true or false");
        };
    }

    Duration duration() {
        return Durations.parse(text()).orElseThrow(() -> mustBe(Durations.HINT));
    }

    /** A number or a boolean where YAML reads one, else the text. */
    Object typed() {
        boolean plain = node instanceof ScalarNode scalar && scalar.isPlain();
        if (plain && text().matches("-?(0|[1-9]\\d{0,17})")) {
            return Long.parseLong(text());
        }
        if (plain && text().matches("-?\\d{1,30}\\.\\d{1,30}")) {
            return new BigDecimal(text());
        }
        return plain && word().matches("true|false") ? (Object) flag() : source();
    }

    /** A lone value counts as a list of one. */
    List<YamlValue> list() {
        return node instanceof SequenceNode sequence
                ? sequence.getValue().stream()
                        .map(item -> new YamlValue(item, "an entry of " + key, placeOf(item)))
                        .toList()
                : List.of(this);
    }

    /** Entries whose keys are the author's own. */
    Map<String, YamlValue> map() {
        if (!(node instanceof MappingNode mapping)) {
            throw mustBe("a set of 'key: value' pairs");
        }
        Map<String, YamlValue> entries = new LinkedHashMap<>();
        for (NodeTuple entry : mapping.getValue()) {
            SourceLine place = placeOf(entry.getKeyNode());
            String name = new YamlValue(entry.getKeyNode(), "a key", place).text();
            if (entries.put(name, new YamlValue(entry.getValueNode(), "'" + name + "'", place)) != null) {
                throw place.error("the key '" + name + "' is there twice");
            }
        }
        return entries;
    }

    /** Entries whose keys are ours. */
    Fields fields(List<String> known) {
        Map<String, YamlValue> entries = new LinkedHashMap<>();
        map().forEach((typed, value) -> {
            String name = typed.toLowerCase(Locale.ROOT).replaceAll("[\\s_]+", "-");
            if (!known.contains(name)) {
                throw value.keyError("unknown key '" + typed + "'; the keys here are " + String.join(", ", known));
            }
            if (entries.put(name, value) != null) {
                throw value.keyError("the key '" + name + "' is there twice");
            }
        });
        return new Fields(this, entries);
    }

    /** The value on one line. Values that mean the same give the same text, however they were typed. */
    String inBrackets() {
        DumperOptions options = new DumperOptions();
        options.setSplitLines(false);
        options.setWidth(Integer.MAX_VALUE);
        StringWriter out = new StringWriter();
        new Yaml(options).serialize(bracketed(node, 0), out);
        return out.toString().strip();
    }

    private Node bracketed(Node inner, int depth) {
        if (depth > DEEPEST) {
            throw keyError(key + " is nested too deeply");
        }
        if (inner instanceof SequenceNode list) {
            return new SequenceNode(
                    Tag.SEQ,
                    list.getValue().stream()
                            .map(each -> bracketed(each, depth + 1))
                            .toList(),
                    DumperOptions.FlowStyle.FLOW);
        }
        if (inner instanceof MappingNode map) {
            return new MappingNode(
                    Tag.MAP,
                    map.getValue().stream()
                            .map(each -> new NodeTuple(
                                    bracketed(each.getKeyNode(), depth + 1), bracketed(each.getValueNode(), depth + 1)))
                            .toList(),
                    DumperOptions.FlowStyle.FLOW);
        }
        String value = inner.getTag().equals(Tag.NULL) ? "null" : ((ScalarNode) inner).getValue();
        return YamlEdit.scalar(inner.getTag(), value, false);
    }

    /** Every text in it, at any depth. */
    Stream<String> texts() {
        Stream<YamlValue> inner = isMap() ? map().values().stream() : list().stream();
        return isMap() || isList() ? inner.flatMap(YamlValue::texts) : Stream.of(text());
    }

    /** The file's text, with other words in place of some of the values that were read from it. */
    static String replaced(String file, Map<YamlValue, String> words) {
        Map<Integer, YamlValue> lastFirst = new TreeMap<>(Comparator.reverseOrder());
        words.keySet().forEach(value -> lastFirst.put(value.node.getStartMark().getIndex(), value));
        StringBuilder text = new StringBuilder(file);
        lastFirst.forEach((index, value) -> {
            String now = requireNonNull(words.get(value));
            int start = file.offsetByCodePoints(0, index);
            int end = file.offsetByCodePoints(0, value.node.getEndMark().getIndex());
            if (!now.equals(value.text())) {
                String anchor = value.node.getAnchor() == null ? "" : "&" + value.node.getAnchor() + " ";
                text.replace(
                        start,
                        start + file.substring(start, end).stripTrailing().length(),
                        anchor + "'" + now.replace("'", "''") + "'");
            }
        });
        return text.toString();
    }

    private SourceLine placeOf(Node other) {
        return new SourceLine(keyPlace.file(), other.getStartMark().getLine() + 1);
    }

    /** The entries of one mapping. A key with nothing after it counts as absent. */
    record Fields(YamlValue owner, Map<String, YamlValue> entries) {
        Optional<YamlValue> get(String key) {
            return Optional.ofNullable(entries.get(key)).filter(value -> !value.isEmpty());
        }

        YamlValue require(String key) {
            return get(key).orElseThrow(() -> owner.error(owner.key + " needs '" + key + "'"));
        }

        String text(String key, String fallback) {
            return get(key).map(YamlValue::text).orElse(fallback);
        }

        int whole(String key, int min, int max, int fallback) {
            return get(key).map(value -> (int) value.whole(min, max)).orElse(fallback);
        }

        List<YamlValue> list(String key) {
            return get(key).map(YamlValue::list).orElse(List.of());
        }

        Map<String, YamlValue> map(String key) {
            return get(key).map(YamlValue::map).orElse(Map.of());
        }

        Fields overriddenBy(Fields other) {
            Map<String, YamlValue> merged = new LinkedHashMap<>(entries);
            merged.putAll(other.entries);
            return new Fields(other.owner, merged);
        }
    }
}
