package seatrace.ui;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import seatrace.io.Words;
import seatrace.race.Reply;

/** Typed statements and their answers, set out as psql would. */
final class Transcript {
    private Transcript() {}

    static String of(Reply reply) {
        if (!reply.error().isEmpty()) {
            return "ERROR " + reply.error();
        }
        if (reply.columns().isEmpty()) {
            return reply.count() < 0 ? "done" : Words.count(reply.count(), "row") + " changed";
        }
        List<List<String>> lines =
                Stream.concat(Stream.of(reply.columns()), reply.rows().stream()).toList();
        int[] widths = IntStream.range(0, reply.columns().size())
                .map(column -> lines.stream()
                        .mapToInt(line -> line.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
        StringBuilder table = new StringBuilder();
        for (List<String> line : lines) {
            table.append(IntStream.range(0, widths.length)
                            .mapToObj(column -> line.get(column)
                                    + " "
                                            .repeat(widths[column]
                                                    - line.get(column).length()))
                            .collect(Collectors.joining(" | "))
                            .stripTrailing())
                    .append('\n');
        }
        return table + "(" + Words.count(reply.count(), "row")
                + (reply.count() > reply.rows().size()
                        ? ", the first " + reply.rows().size() + " shown"
                        : "") + ")";
    }
}
