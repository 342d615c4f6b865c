package seatrace.export;

import static seatrace.export.Markup.escaped;

import java.util.List;
import java.util.stream.Collectors;
import seatrace.io.Block;

/** A plain slide's blocks as HTML. Links are left as their words, as on the slide. */
final class WebText {
    private WebText() {}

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
            StringBuilder rows = new StringBuilder();
            for (List<Block.Paragraph> row : table.rows()) {
                String kind = rows.isEmpty() ? "th" : "td";
                rows.append(element(
                        "tr",
                        row.stream().map(cell -> element(kind, spans(cell))).collect(Collectors.joining())));
            }
            return element("table", rows.toString());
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
}
