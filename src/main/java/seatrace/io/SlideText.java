package seatrace.io;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SourceSpan;
import org.commonmark.node.Text;
import org.commonmark.node.ThematicBreak;

/** A plain slide's Markdown: its pictures, and its words. What a slide has no form for, such as a link, is put in words. */
public record SlideText(List<Block> blocks, List<Mention> pictures) {
    /** Markdown takes a name with spaces only in angle brackets, which nobody types. */
    private static final Pattern SPACED_NAME = Pattern.compile(
            "(!\\[[^\\]\\n]*]\\()((?:(?!!\\[)[^<>\"\\n])+?\\.\\p{Alpha}{3,4})((?: +\"[^\"\\n]*\")?\\))");

    private static final String RULE = "———";

    /** A picture as the text names it. {@code opening} is how many times {@code ![} stands before its own. */
    public record Mention(String path, String alt, int opening) {}

    public static SlideText read(String typed) {
        String text = withBrackets(typed);
        Node document = Markdown.parse(text);
        List<Mention> pictures = new ArrayList<>();
        for (Node node : all(document).toList()) {
            if (node instanceof Image image) {
                int start = image.getSourceSpans().get(0).getInputIndex();
                pictures.add(new Mention(image.getDestination(), words(image), openings(text.substring(0, start))));
            }
        }
        all(document).toList().forEach(node -> spellOut(node, text));
        List<Block> blocks = new Markdown("")
                .blocks(document)
                .filter(block -> !(block instanceof Block.Paragraph words)
                        || !words.plain().isBlank()
                        || (pictures.isEmpty() && !words.bullet().isEmpty()))
                .toList();
        return new SlideText(blocks, List.copyOf(pictures));
    }

    /** The Markdown that shows this file. */
    public static String mention(String path, String alt) {
        String escaped = path.replaceAll("[\\\\<>&]", "\\\\$0");
        return "![" + alt.replaceAll("[\\\\\\[\\]*_`<&]", "\\\\$0") + "]("
                + (path.matches("[\\p{L}\\p{N}._/-]+") ? path : "<" + escaped + ">") + ")";
    }

    /** How many times {@code ![} stands in a text. */
    public static int openings(String text) {
        return text.split("!\\[", -1).length - 1;
    }

    private static String withBrackets(String text) {
        if (!text.contains("![")) {
            return text;
        }
        List<Node> understood = all(Markdown.parse(text))
                .filter(node -> node instanceof Image
                        || node instanceof Code
                        || node instanceof FencedCodeBlock
                        || node instanceof IndentedCodeBlock)
                .toList();
        return SPACED_NAME
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        understood.stream().anyMatch(node -> covers(node, found.start()))
                                        || text.startsWith("\\", found.start() - 1)
                                ? found.group()
                                : found.group(1) + "<" + found.group(2).strip() + ">" + found.group(3)));
    }

    private static boolean covers(Node node, int index) {
        return node.getSourceSpans().stream()
                .anyMatch(span -> index >= span.getInputIndex() && index < span.getInputIndex() + span.getLength());
    }

    private static void spellOut(Node node, String text) {
        if (node instanceof Image image && image.getTitle() != null) {
            image.insertAfter(new Text(image.getTitle()));
        } else if (node instanceof Link link) {
            String words = words(link);
            String address = link.getDestination().replaceFirst("^mailto:", "");
            String more = Stream.of(link.getTitle(), address)
                    .filter(each -> each != null && !each.isEmpty() && !each.equals(words))
                    .collect(Collectors.joining(", "));
            link.insertAfter(new Text(more.isEmpty() ? "" : words.isEmpty() ? more : " (" + more + ")"));
        } else if (node instanceof TableRow row) {
            keepExtraCells(row, text);
        } else if (node instanceof ThematicBreak) {
            node.insertAfter(paragraph(RULE));
        } else if (node instanceof ListItem && !(node.getFirstChild() instanceof Paragraph)) {
            node.prependChild(paragraph(""));
        } else if (node instanceof BlockQuote
                && node.getFirstChild() instanceof Paragraph first
                && node.getLastChild() instanceof Paragraph last
                && !words(first).matches("[\"“„«‘'].*")) {
            first.prependChild(new Text("“"));
            last.appendChild(new Text("”"));
        } else if (node instanceof HardLineBreak && node.getParent() instanceof Paragraph before) {
            Paragraph after = new Paragraph();
            while (node.getNext() != null) {
                after.appendChild(node.getNext());
            }
            node.unlink();
            before.insertAfter(after);
        }
    }

    /** Markdown drops the cells for which a table has no heading. */
    private static void keepExtraCells(TableRow row, String text) {
        for (SourceSpan line : row.getSourceSpans()) {
            String typed = text.substring(line.getInputIndex(), line.getInputIndex() + line.getLength())
                    .strip();
            List<String> cells = List.of(typed.replaceFirst("^\\|", "").split("(?<!\\\\)\\|", -1));
            cells.stream()
                    .skip(Markdown.children(row).size())
                    .filter(cell -> !cell.isBlank())
                    .forEach(cell -> row.getLastChild().appendChild(new Text(" | " + cell.strip())));
        }
    }

    private static Paragraph paragraph(String words) {
        Paragraph paragraph = new Paragraph();
        paragraph.appendChild(new Text(words));
        return paragraph;
    }

    private static String words(Node node) {
        Markdown markdown = new Markdown("");
        return Markdown.children(node).stream()
                .map(child -> markdown.paragraph("", child).plain())
                .collect(Collectors.joining())
                .strip();
    }

    private static Stream<Node> all(Node node) {
        return Stream.concat(Stream.of(node), Markdown.children(node).stream().flatMap(SlideText::all));
    }
}
