package seatrace.scenario.files;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;

/**
 * Where a node of a YAML file stands in its text. An alias stands where it is written, and not where its anchor is.
 *
 * @param end just after its last character, so before any comment or empty line that follows it
 * @param flow whether it is a list or a map in brackets
 * @param children a list's entries, or a map's keys and values by turns
 */
record YamlSpan(Shape shape, int start, int end, boolean flow, String value, List<YamlSpan> children) {
    enum Shape {
        TEXT,
        /** Text under a {@code |} or {@code >}, whose first line may hold a comment. */
        BLOCK_TEXT,
        LIST,
        MAP
    }

    /** {@code text} must be valid YAML. */
    static YamlSpan of(String text) {
        Iterator<Event> events = new Yaml().parse(new StringReader(text)).iterator();
        Event first = events.next();
        while (!(first instanceof NodeEvent)) {
            first = events.next();
        }
        // The parser counts code points.
        int[] places = IntStream.rangeClosed(0, text.length())
                .filter(i -> i == text.length() || !Character.isLowSurrogate(text.charAt(i)))
                .toArray();
        return read(first, events, text, places);
    }

    private static YamlSpan read(Event first, Iterator<Event> events, String text, int[] places) {
        int start = places[first.getStartMark().getIndex()];
        if (first instanceof CollectionStartEvent collection) {
            List<YamlSpan> children = new ArrayList<>();
            Event next = events.next();
            for (; !(next instanceof CollectionEndEvent); next = events.next()) {
                children.add(read(next, events, text, places));
            }
            int end = collection.isFlow()
                            && next.getEndMark().getIndex()
                                    > next.getStartMark().getIndex()
                    ? places[next.getEndMark().getIndex()]
                    : children.get(children.size() - 1).end;
            return new YamlSpan(
                    first.is(Event.ID.MappingStart) ? Shape.MAP : Shape.LIST,
                    start,
                    end,
                    collection.isFlow(),
                    "",
                    children);
        }
        int end = places[first.getEndMark().getIndex()];
        while (end > start && " \n".indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        boolean block = first instanceof ScalarEvent scalar && (scalar.isLiteral() || scalar.isFolded());
        String value = first instanceof ScalarEvent scalar ? scalar.getValue() : "";
        return new YamlSpan(block ? Shape.BLOCK_TEXT : Shape.TEXT, start, end, false, value, List.of());
    }

    /** The index among a map's children of this key, or -1. */
    int indexOf(String key) {
        return IntStream.range(0, children.size())
                .filter(i -> i % 2 == 0 && children.get(i).value.strip().equalsIgnoreCase(key))
                .findFirst()
                .orElse(-1);
    }

    /** The comments that begin between two places, each from its {@code #} to the end of its line. */
    List<String> comments(String text, int from, int to) {
        List<String> found = new ArrayList<>();
        int at = text.indexOf('#', from);
        while (at >= 0 && at < to) {
            int next = at + 1;
            if (!isText(text, at)) {
                next = lineEnd(text, at);
                found.add(text.substring(at, next));
            }
            at = text.indexOf('#', next);
        }
        return found;
    }

    private boolean isText(String text, int at) {
        return at >= start
                && at < end
                && switch (shape) {
                    case TEXT -> true;
                    case BLOCK_TEXT -> at > lineEnd(text, start);
                    case LIST, MAP -> children.stream().anyMatch(child -> child.isText(text, at));
                };
    }

    static int lineStart(String text, int at) {
        return text.lastIndexOf('\n', at - 1) + 1;
    }

    /** Where the line break is, of which {@code text} has one at its end. */
    static int lineEnd(String text, int at) {
        return text.indexOf('\n', at);
    }
}
