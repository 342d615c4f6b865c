package seatrace.export;

import static seatrace.export.SvgPainter.tag;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;
import seatrace.draw.paint.Painter;

/**
 * The drawings of a web page. Most shapes last from one step to the next, so each is stored once, and a drawing is a list
 * of their numbers.
 */
final class WebShapes {
    private final Map<String, Integer> numbers = new LinkedHashMap<>();

    /** An empty {@code svg} element, which the page's script fills when its step is shown. */
    String drawing(String styleClass, double width, double height, Consumer<Painter> paint) {
        List<Integer> shapes = new ArrayList<>();
        paint.accept(new SvgPainter(
                shape -> shapes.add(numbers.computeIfAbsent(shape, key -> numbers.size())), WebShapes::text));
        String viewBox = "0 0 " + Markup.number(width) + " " + Markup.number(height);
        return tag("svg", "class", styleClass, "viewBox", viewBox, "data-shapes", ranges(shapes))
                + " aria-hidden=\"true\" " + SvgPainter.ROUND + "></svg>\n";
    }

    /** Every shape, in the order of their numbers. */
    String store() {
        return "<template id=\"shapes\"><svg>\n" + String.join("\n", numbers.keySet()) + "\n</svg></template>\n";
    }

    /** As in "0-40,7,52-53". */
    private static String ranges(List<Integer> shapes) {
        StringJoiner ranges = new StringJoiner(",");
        int start = 0;
        for (int i = 0; i < shapes.size(); i++) {
            if (i + 1 == shapes.size() || shapes.get(i + 1) != shapes.get(i) + 1) {
                ranges.add(i == start ? shapes.get(i).toString() : shapes.get(start) + "-" + shapes.get(i));
                start = i + 1;
            }
        }
        return ranges.toString();
    }

    private static String text(TextFilter.Run run) {
        // The reader's own fonts draw what ours lack, and must keep to the room that was measured.
        String length = Fonts.isSimple(run.text(), run.style())
                ? ""
                : " textLength=\"" + Markup.number(Fonts.width(run.text(), run.style()))
                        + "\" lengthAdjust=\"spacingAndGlyphs\"";
        return tag(
                        "text",
                        "x",
                        run.x(),
                        "y",
                        run.baseline(),
                        "font-size",
                        run.style().size(),
                        "fill",
                        Markup.hex(run.colour()),
                        "class",
                        run.style().face().name().toLowerCase(Locale.ROOT))
                + length + ">" + Markup.escaped(run.text()) + "</text>";
    }
}
