package seatrace.io;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Code;
import org.commonmark.node.Emphasis;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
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
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** Reads Markdown into blocks of styled text. HTML stays text, and pictures are for {@link SlideText} to find. */
public final class Markdown {
    private static final Parser PARSER = Parser.builder()
            .extensions(List.of(TablesExtension.create()))
            .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
            .build();

    private final String file;

    /** {@code file} is put before the links that lead within the text. */
    public Markdown(String file) {
        this.file = file;
    }

    public static Node parse(String text) {
        return PARSER.parse(text);
    }

    public Stream<Block> blocks(Node node) {
        if (node instanceof Heading) {
            return Stream.of(new Block.Paragraph(
                    "", spans(node, Block.Span.Style.STRONG, "").toList()));
        }
        if (node instanceof HtmlBlock html) {
            return Stream.of(new Block.Paragraph(
                    "", List.of(new Block.Span(html.getLiteral().replace('\n', ' '), Block.Span.Style.PLAIN, ""))));
        }
        if (node instanceof Paragraph) {
            int depth = (int) Stream.iterate(node, Objects::nonNull, Node::getParent)
                    .filter(ListItem.class::isInstance)
                    .count();
            return Stream.of(
                    new Block.Paragraph(bullet(node), depth, paragraph("", node).spans()));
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
        return item.getParent() instanceof OrderedList list
                ? (children(list).indexOf(item) + Objects.requireNonNullElse(list.getMarkerStartNumber(), 1)) + "."
                : "•";
    }

    public Block.Paragraph paragraph(String bullet, Node node) {
        return new Block.Paragraph(
                bullet, spans(node, Block.Span.Style.PLAIN, "").toList());
    }

    private Stream<Block.Span> spans(Node node, Block.Span.Style style, String link) {
        if (node instanceof Text text) {
            return Stream.of(new Block.Span(text.getLiteral(), style, link));
        }
        if (node instanceof HtmlInline html) {
            return Stream.of(new Block.Span(html.getLiteral(), style, link));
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

    public static List<Node> children(Node node) {
        return Stream.iterate(node.getFirstChild(), Objects::nonNull, Node::getNext)
                .toList();
    }
}
