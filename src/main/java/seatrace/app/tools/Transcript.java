package seatrace.app.tools;

import java.util.List;
import java.util.stream.Stream;
import seatrace.io.Words;
import seatrace.race.fans.Reply;

/** Typed statements and their answers, set out as psql would. */
public final class Transcript {
    private Transcript() {}

    public static String of(Reply reply) {
        if (!reply.error().isEmpty()) {
            return "ERROR " + reply.error();
        }
        if (reply.columns().isEmpty()) {
            return reply.count() < 0 ? "done" : Words.count(reply.count(), "row") + " changed";
        }
        List<List<String>> lines =
                Stream.concat(Stream.of(reply.columns()), reply.rows().stream()).toList();
        return String.join("\n", Words.columns(lines, " | ")) + "\n(" + Words.count(reply.count(), "row")
                + (reply.count() > reply.rows().size()
                        ? ", the first " + reply.rows().size() + " shown"
                        : "") + ")";
    }
}
