package seatrace.app.help;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Code;
import org.commonmark.node.Emphasis;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;

/** Cuts a page of the docs into topics at its headings. Pictures are left out. */
final class MarkdownPage {
    private static final Parser PARSER =
            Parser.builder().extensions(List.of(TablesExtension.create())).build();

    private final String file;

    private MarkdownPage(String file) {
        this.file = file;
    }

    static List<Topic> read(String file, String markdown) {
        return new MarkdownPage(file).topics(PARSER.parse(markdown));
    }

    private List<Topic> topics(Node document) {
        List<Topic> topics = new ArrayList<>();
        for (Node node : children(document)) {
            if (node instanceof Heading) {
                String title = paragraph("", node).plain();
                boolean top = topics.isEmpty();
                List<Block> blocks = Stream.iterate(
                                node.getNext(), next -> next != null && !(next instanceof Heading), Node::getNext)
                        .flatMap(this::blocks)
                        .toList();
                topics.add(new Topic(
                        top ? file : file + "#" + anchor(title),
                        top ? title : topics.get(0).page(),
                        title,
                        blocks));
            }
        }
        return topics;
    }

    /** As GitHub makes it, so that one link serves both. */
    private static String anchor(String title) {
        return title.toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}_ -]", "")
                .replace(' ', '-');
    }

    private Stream<Block> blocks(Node node) {
        if (node instanceof Paragraph) {
            return Stream.of(paragraph(bullet(node), node));
        }
        if (node instanceof FencedCodeBlock code) {
            return Stream.of(new Block.Code(code.getLiteral().stripTrailing()));
        }
        if (node instanceof IndentedCodeBlock code) {
            return Stream.of(new Block.Code(code.getLiteral().stripTrailing()));
        }
        if (node instanceof TableBlock) {
            return Stream.of(new Block.Table(children(node).stream()
                    .flatMap(part -> children(part).stream())
                    .map(row -> children(row).stream()
                            .map(cell -> paragraph("", cell))
                            .toList())
                    .toList()));
        }
        return children(node).stream().flatMap(this::blocks);
    }

    private static String bullet(Node paragraph) {
        if (!(paragraph.getParent() instanceof ListItem item) || paragraph.getPrevious() != null) {
            return "";
        }
        return item.getParent() instanceof OrderedList list ? (children(list).indexOf(item) + 1) + "." : "•";
    }

    private Block.Paragraph paragraph(String bullet, Node node) {
        return new Block.Paragraph(
                bullet, spans(node, Block.Span.Style.PLAIN, "").toList());
    }

    private Stream<Block.Span> spans(Node node, Block.Span.Style style, String link) {
        if (node instanceof Text text) {
            return Stream.of(new Block.Span(text.getLiteral(), style, link));
        }
        if (node instanceof Code code) {
            return Stream.of(new Block.Span(code.getLiteral(), Block.Span.Style.CODE, link));
        }
        if (node instanceof SoftLineBreak || node instanceof HardLineBreak) {
            return Stream.of(new Block.Span(" ", style, link));
        }
        if (node instanceof Image) {
            return Stream.empty();
        }
        Block.Span.Style inner =
                node instanceof Emphasis || node instanceof StrongEmphasis ? Block.Span.Style.STRONG : style;
        String target = node instanceof Link to
                ? (to.getDestination().startsWith("#") ? file : "") + to.getDestination()
                : link;
        return children(node).stream().flatMap(child -> spans(child, inner, target));
    }

    private static List<Node> children(Node node) {
        return Stream.iterate(node.getFirstChild(), Objects::nonNull, Node::getNext)
                .toList();
    }
}
