package seatrace.io;

import java.util.List;
import java.util.stream.Collectors;

/** A piece of a Markdown text, as far as we tell its pieces apart. */
public sealed interface Block {
    /** The words without their styles. */
    String plain();

    /** A stretch of text in one style. {@code link} is where it leads, or empty. */
    record Span(String text, Style style, String link) {
        public enum Style {
            PLAIN,
            STRONG,
            CODE
        }
    }

    /** {@code bullet} is a list item's mark or number, or empty. {@code depth} is how many lists it is in. */
    record Paragraph(String bullet, int depth, List<Span> spans) implements Block {
        public Paragraph(String bullet, List<Span> spans) {
            this(bullet, bullet.isEmpty() ? 0 : 1, spans);
        }

        @Override
        public String plain() {
            return spans.stream().map(Span::text).collect(Collectors.joining());
        }
    }

    record Code(String plain) implements Block {}

    /** The first row is the heading. */
    record Table(List<List<Paragraph>> rows) implements Block {
        @Override
        public String plain() {
            return rows.stream().flatMap(List::stream).map(Paragraph::plain).collect(Collectors.joining(" "));
        }
    }
}
