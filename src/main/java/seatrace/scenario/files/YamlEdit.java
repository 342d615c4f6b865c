package seatrace.scenario.files;

import static seatrace.scenario.files.YamlSpan.lineEnd;
import static seatrace.scenario.files.YamlSpan.lineStart;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * Changes one place in a YAML text, and leaves every other character as it was typed. Loading the file and writing it again
 * would lose its layout. Each method returns the new text, and none drops a comment.
 */
final class YamlEdit {
    /** Line breaks and marks that survive only as escapes. */
    private static final Pattern ESCAPED = Pattern.compile("[\\r\\x{85}\\x{2028}\\x{2029}\\x{FEFF}]");

    /** A stretch of the text. */
    private record Range(int start, int end) {}

    final String text;
    final YamlSpan root;
    private final boolean blockText;

    /** {@code text} is valid and ends in a line break. {@code blockText} lets text of several lines stand under a {@code |}. */
    YamlEdit(String text, boolean blockText) {
        this.text = text;
        this.blockText = blockText;
        root = YamlSpan.of(text);
    }

    /** Sets a key of a map to a String, a List of them or a Node, or removes it for null. */
    String put(YamlSpan map, String key, @Nullable Object value) {
        int index = map.indexOf(key);
        String indent = indent(map.children().get(0).start());
        if (index < 0) {
            if (value == null) {
                return text;
            }
            int at = map.flow() ? last(map).end() : lineEnd(text, map.end());
            return splice(at, at, (map.flow() ? ", " : "\n" + indent) + pair(key, value, map.flow(), indent));
        }
        int start = map.children().get(index).start();
        int end = map.children().get(index + 1).end();
        if (map.flow()) {
            return value == null
                    ? cutFromBrackets(map, index, index + 1)
                    : splice(start, end, commentLines(start, end) + pair(key, value, true, indent));
        }
        end = lineEnd(text, end);
        List<String> comments = root.comments(text, start, end);
        if (value == null) {
            boolean wholeLines = comments.isEmpty()
                    && text.substring(lineStart(text, start), start).isBlank();
            return wholeLines
                    ? splice(lineStart(text, start), end + 1, "")
                    : splice(start, end, String.join("\n" + indent, comments));
        }
        String pair = pair(key, value, false, indent);
        if (comments.size() != 1) {
            return splice(start, end, commentLines(start, end) + pair);
        }
        int firstLine = lineEnd(pair + "\n", 0);
        return splice(start, end, pair.substring(0, firstLine) + "  " + comments.get(0) + pair.substring(firstLine));
    }

    /** Makes an entry of a list the value of {@code key} in a map of its own. */
    String wrapInMap(YamlSpan list, YamlSpan entry, String key) {
        String pair = key + ": " + text.substring(entry.start(), entry.end());
        return splice(entry.start(), entry.end(), list.flow() ? "{" + pair + "}" : pair);
    }

    /** Makes a value the one entry of a list. */
    String wrapInList(YamlSpan value) {
        String own = text.substring(value.start(), value.end());
        boolean onLines = value.shape() == YamlSpan.Shape.MAP && !value.flow();
        return splice(value.start(), value.end(), onLines ? "- " + own.replace("\n", "\n  ") : "[" + own + "]");
    }

    /** Adds a map to a list, after the entry of this index. */
    String insertAfter(YamlSpan list, int index, Map<String, Object> map) {
        int at = entry(list, index).end();
        String indent = list.flow() ? "" : indent(dash(list, index));
        List<String> pairs = map.entrySet().stream()
                .map(each -> pair(each.getKey(), each.getValue(), list.flow(), indent + "  "))
                .toList();
        return splice(
                at,
                at,
                list.flow()
                        ? ", {" + String.join(", ", pairs) + "}"
                        : indent + "- " + String.join("\n  " + indent, pairs) + "\n");
    }

    String remove(YamlSpan list, int index) {
        if (list.flow()) {
            return cutFromBrackets(list, index, index);
        }
        Range entry = entry(list, index);
        String indent = indent(dash(list, index));
        return splice(
                entry.start(),
                entry.end(),
                root.comments(text, entry.start(), entry.end()).stream()
                        .map(comment -> indent + comment + "\n")
                        .collect(Collectors.joining()));
    }

    /** What stands between the entries, such as commas and empty lines, stays in its place. */
    String move(YamlSpan list, int from, int to) {
        List<Range> places = IntStream.range(0, list.children().size())
                .mapToObj(i -> entry(list, i))
                .toList();
        List<Range> order = new ArrayList<>(places);
        order.add(to, order.remove(from));
        StringBuilder moved = new StringBuilder();
        int done = 0;
        for (int i = 0; i < places.size(); i++) {
            moved.append(text, done, places.get(i).start())
                    .append(text, order.get(i).start(), order.get(i).end());
            done = places.get(i).end();
        }
        return moved + text.substring(done);
    }

    /** In a list of dashes an entry is whole lines, with the comments right above it and those indented under it. */
    private Range entry(YamlSpan list, int index) {
        YamlSpan entry = list.children().get(index);
        if (list.flow()) {
            return new Range(entry.start(), entry.end());
        }
        int dash = dash(list, index);
        int column = indent(dash).length();
        int start = lineStart(text, dash);
        int earliest = index == 0 ? 0 : list.children().get(index - 1).end();
        while (start > earliest
                && lineStart(text, start - 1) >= earliest
                && line(start - 1).matches("(?s) {0," + column + "}#.*")) {
            start = lineStart(text, start - 1);
        }
        int end = lineEnd(text, entry.end()) + 1;
        while (end < text.length() && line(end).matches("(?s) {" + (column + 1) + ",}#.*")) {
            end = lineEnd(text, end) + 1;
        }
        return new Range(start, end);
    }

    private int dash(YamlSpan list, int index) {
        int at = lineStart(text, list.children().get(index).start());
        while (at > 0 && !line(at).stripLeading().startsWith("-")) {
            at = lineStart(text, at - 1);
        }
        return text.indexOf('-', at);
    }

    /** Removes some of the children, and the comma that goes with them. */
    private String cutFromBrackets(YamlSpan parent, int first, int last) {
        List<YamlSpan> children = parent.children();
        int start =
                first == 0 ? children.get(0).start() : children.get(first - 1).end();
        int end =
                first == 0 ? children.get(last + 1).start() : children.get(last).end();
        String comments = commentLines(start, end);
        return splice(start, end, comments.isEmpty() ? "" : " " + comments);
    }

    /** The comments of a stretch that is about to be replaced, each with a new line after it. */
    private String commentLines(int start, int end) {
        return root.comments(text, start, end).stream()
                .map(comment -> comment + "\n" + indent(start))
                .collect(Collectors.joining());
    }

    private String pair(String key, Object value, boolean flow, String indent) {
        if (value instanceof MappingNode map) {
            map.setFlowStyle(flow ? FlowStyle.FLOW : FlowStyle.BLOCK);
        }
        Node node = value instanceof Node given
                ? given
                : value instanceof List<?> list
                        ? new SequenceNode(
                                Tag.SEQ,
                                list.stream()
                                        .map(each -> scalar(each.toString(), false))
                                        .toList(),
                                FlowStyle.FLOW)
                        : scalar(value.toString(), blockText && !flow);
        DumperOptions options = new DumperOptions();
        options.setSplitLines(false);
        options.setWidth(Integer.MAX_VALUE);
        StringWriter out = new StringWriter();
        new Yaml(options)
                .serialize(
                        new MappingNode(
                                Tag.MAP,
                                List.of(new NodeTuple(scalar(key, false), node)),
                                flow ? FlowStyle.FLOW : FlowStyle.BLOCK),
                        out);
        String written = out.toString().stripTrailing();
        return flow ? written.substring(1, written.length() - 1) : written.replaceAll("\n(?!\n)", "\n" + indent);
    }

    private static Node scalar(String value, boolean mayBeBlock) {
        return scalar(Tag.STR, value, mayBeBlock);
    }

    static Node scalar(Tag tag, String value, boolean mayBeBlock) {
        boolean lines = value.contains("\n");
        ScalarStyle style = ESCAPED.matcher(value).find() || (lines && !mayBeBlock)
                ? ScalarStyle.DOUBLE_QUOTED
                : lines ? ScalarStyle.LITERAL : ScalarStyle.PLAIN;
        return new ScalarNode(tag, value, null, null, style);
    }

    private static YamlSpan last(YamlSpan parent) {
        return parent.children().get(parent.children().size() - 1);
    }

    private String line(int at) {
        return text.substring(lineStart(text, at), lineEnd(text, at));
    }

    private String indent(int at) {
        return " ".repeat(at - lineStart(text, at));
    }

    private String splice(int start, int end, String replacement) {
        return text.substring(0, start) + replacement + text.substring(end);
    }
}
