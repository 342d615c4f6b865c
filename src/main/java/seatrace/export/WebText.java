package seatrace.export;

import static seatrace.export.Markup.escaped;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import seatrace.draw.paint.Tone;
import seatrace.io.Block;

/** Words as HTML. */
final class WebText {
    private static final int MOST_NARROW_COLUMNS = 2;

    private WebText() {}

    /** A plain slide's blocks. Links are left as their words, as on the slide. */
    static String of(List<Block> blocks) {
        StringBuilder html = new StringBuilder();
        String list = "";
        for (Block block : blocks) {
            String bullet = block instanceof Block.Paragraph paragraph ? paragraph.bullet() : "";
            String number = bullet.replaceAll("\\D", "");
            String wanted = bullet.isEmpty() ? "" : number.isEmpty() ? "ul" : "ol";
            if (!wanted.equals(list)) {
                html.append(end(list))
                        .append(
                                wanted.isEmpty()
                                        ? ""
                                        : "<" + wanted + (number.isEmpty() ? "" : " start=\"" + number + "\"") + ">");
                list = wanted;
            }
            html.append(block(block)).append('\n');
        }
        return html + end(list);
    }

    private static String end(String list) {
        return list.isEmpty() ? "" : "</" + list + ">";
    }

    private static String block(Block block) {
        if (block instanceof Block.Paragraph paragraph) {
            return element(paragraph.bullet().isEmpty() ? "p" : "li", spans(paragraph));
        }
        if (block instanceof Block.Table table) {
            List<List<String>> rows = table.rows().stream()
                    .map(row -> row.stream().map(WebText::spans).toList())
                    .toList();
            return table(
                    table.rows().get(0).stream().map(Block.Paragraph::plain).toList(), rows.subList(1, rows.size()));
        }
        return element(
                "pre",
                block.plain()
                        .replace("\t", "    ")
                        .lines()
                        .map(Markup::verbatim)
                        .collect(Collectors.joining("\n")));
    }

    private static String spans(Block.Paragraph paragraph) {
        return paragraph.spans().stream()
                .map(span -> switch (span.style()) {
                    case PLAIN -> escaped(span.text());
                    case STRONG -> element("strong", escaped(span.text()));
                    case CODE -> element("code", Markup.verbatim(span.text()));
                })
                .collect(Collectors.joining());
    }

    static String element(String name, String html) {
        return "<" + name + ">" + html + "</" + name + ">";
    }

    static String element(String name, String styleClass, String html) {
        return "<" + name + " class=\"" + styleClass + "\">" + html + "</" + name + ">";
    }

    /** The headings are words, and the cells HTML. A phone folds each row of a wide table under its first cell. */
    static String table(List<String> headings, List<List<String>> rows) {
        StringBuilder body = new StringBuilder();
        for (List<String> row : rows) {
            body.append("<tr>");
            for (int i = 0; i < row.size(); i++) {
                String heading = i < headings.size() ? escaped(headings.get(i)) : "";
                body.append(
                        i == 0 && headings.size() > MOST_NARROW_COLUMNS
                                ? "<th scope=\"row\">" + row.get(i) + "</th>"
                                : "<td data-heading=\"" + heading + "\">" + row.get(i) + "</td>");
            }
            body.append("</tr>\n");
        }
        String head = headings.stream()
                .map(heading -> element("th", escaped(heading)))
                .collect(Collectors.joining());
        return element(
                "table",
                headings.size() > MOST_NARROW_COLUMNS ? "wide" : "narrow",
                element("thead", element("tr", head)) + element("tbody", body.toString()));
    }

    /** Side by side where there is room, and else one under the other. */
    static String panes(List<String> panes) {
        return element(
                "div",
                "body panes",
                panes.stream().map(pane -> element("div", "pane", pane)).collect(Collectors.joining()));
    }

    /** What stands for the pictures, for a screen reader and for whoever asks. {@code more} is HTML. */
    static String told(List<String> paragraphs, String more) {
        return element(
                "div",
                "told",
                paragraphs.stream().map(words -> element("p", escaped(words))).collect(Collectors.joining()) + more);
    }

    /** The class that sets {@code --tone}. */
    static String styleClass(Tone tone) {
        return "tone-" + name(tone);
    }

    /** As in "fan-1". */
    static String name(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
