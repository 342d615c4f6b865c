package seatrace.app.help;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import seatrace.io.Block;
import seatrace.io.Markdown;

/** Cuts a page of the docs into topics at its headings. Pictures are left out. */
final class MarkdownPage {

    private final String file;
    private final Markdown markdown;

    private MarkdownPage(String file) {
        this.file = file;
        markdown = new Markdown(file);
    }

    static List<Topic> read(String file, String text) {
        return new MarkdownPage(file).topics(Markdown.parse(text));
    }

    private List<Topic> topics(Node document) {
        List<Topic> topics = new ArrayList<>();
        for (Node node : Markdown.children(document)) {
            if (node instanceof Heading) {
                String title = markdown.paragraph("", node).plain();
                boolean top = topics.isEmpty();
                List<Block> blocks = Stream.iterate(
                                node.getNext(), next -> next != null && !(next instanceof Heading), Node::getNext)
                        .flatMap(markdown::blocks)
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
}
