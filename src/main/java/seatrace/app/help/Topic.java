package seatrace.app.help;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import seatrace.io.Block;

/**
 * A heading of the docs, and what stands under it up to the next.
 *
 * @param id as a link writes it: {@code scripts.md#steps}, or {@code scripts.md} for the top of the page
 * @param page the page's title
 */
public record Topic(String id, String page, String title, List<Block> blocks) {
    private static final String ALSO = "Also: ";

    public boolean isTerm() {
        return id.startsWith(Manual.GLOSSARY + "#");
    }

    /** A glossary entry's title and the other spellings on its "Also:" line. */
    List<String> spellings() {
        return Stream.concat(
                        Stream.of(title),
                        blocks.stream()
                                .map(Block::plain)
                                .filter(text -> text.startsWith(ALSO))
                                .flatMap(text ->
                                        Stream.of(text.substring(ALSO.length()).split(",\\s+"))))
                .toList();
    }

    /** What the topic defines: its spellings, and the first cell of each row of its tables. */
    String names() {
        Stream<String> rows = blocks.stream()
                .flatMap(block -> block instanceof Block.Table table
                        ? table.rows().stream().skip(1)
                        : Stream.empty())
                .map(row -> row.get(0).plain());
        return Stream.concat(spellings().stream(), rows).collect(Collectors.joining("\n"));
    }

    String text() {
        return page + "\n" + blocks.stream().map(Block::plain).collect(Collectors.joining("\n"));
    }

    /** Its first sentence. */
    public String summary() {
        return blocks.isEmpty() ? "" : blocks.get(0).plain().split("(?<=\\.) ", 2)[0];
    }
}
