package seatrace.app.talk;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import seatrace.io.Words;
import seatrace.scenario.Segment;
import seatrace.scenario.Talk;
import seatrace.scenario.files.PartEntry;

/** What the list of parts says of one. {@code number} counts from 1, and {@code time} is its estimate. */
public record PartRow(int number, String title, String detail, String time) {
    private static final int MOST_NAMED = 3;

    public static List<PartRow> of(TalkFile file, Estimate estimate) {
        return IntStream.range(0, file.talk().parts().size())
                .mapToObj(i -> of(
                        i + 1, file.talk().parts().get(i), file.text().parts().get(i), estimate.lengthOf(i)))
                .toList();
    }

    private static PartRow of(int number, Talk.Part part, PartEntry entry, long seconds) {
        List<String> variants = part.segments().stream()
                .flatMap(PartRow::variants)
                .filter(label -> !label.isEmpty())
                .toList();
        String what = (entry.text("room").isEmpty() ? entry.kind().label : "Rounds for the room")
                + (variants.isEmpty() ? "" : ": " + Words.list(variants, MOST_NAMED));
        boolean ownWords = Stream.of("intro", "closing", "headline")
                .anyMatch(key -> !entry.text(key).isEmpty());
        return new PartRow(
                number,
                part.title(),
                what
                        + (entry.changes().isEmpty() ? "" : " · changed")
                        + (ownWords ? " · own words" : "")
                        + (part.notes().isEmpty() ? "" : " · notes"),
                Estimate.clock(seconds));
    }

    private static Stream<String> variants(Segment segment) {
        return segment instanceof Segment.Orders grid
                ? Stream.of(grid.scenario().story().variant())
                : segment.races().stream().map(race -> race.variant().label());
    }
}
