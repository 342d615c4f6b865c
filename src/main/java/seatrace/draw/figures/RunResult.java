package seatrace.draw.figures;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.Stream;
import seatrace.draw.paint.Tone;
import seatrace.io.Words;
import seatrace.trace.KeyFigure;
import seatrace.trace.history.Count;
import seatrace.trace.history.History;
import seatrace.trace.history.KeyFigures;
import seatrace.trace.history.Moment;

/**
 * What one finished race came to. The fields' names are part of the format of {@code paths.json}.
 *
 * @param figures the most telling first
 */
public record RunResult(int fans, String verdict, boolean faulty, List<String> figures) {
    public RunResult {
        requireNonNull(verdict);
        figures = List.copyOf(figures);
    }

    public static RunResult of(History race) {
        Moment end = race.last();
        SideResult result = SideResult.of(end, true, List.of(race));
        int expiries = end.count(Count.EXPIRIES);
        // The first of the scenario's own figures is what the race is about.
        List<String> figures = Stream.of(
                        race.figures().at(end).entrySet().stream()
                                .limit(1)
                                .map(first -> keyFigure(first.getKey(), first.getValue(), end)),
                        result.details().stream(),
                        Stream.of(expiries + " " + KeyFigure.EXPIRIES.words(expiries))
                                .filter(words -> expiries > 0))
                .flatMap(words -> words)
                .distinct()
                .toList();
        return new RunResult(end.count(Count.FANS), result.words(), result.tone() == Tone.DANGER, figures);
    }

    /** With the same figure of another of the lesson's variants, if one has just run. */
    private static String keyFigure(KeyFigure figure, double value, Moment end) {
        return Words.figure(value) + " " + KeyFigures.words(figure, end)
                + end.history().figures().others().stream()
                        .filter(other -> other.figures().containsKey(figure))
                        .findFirst()
                        .map(other -> " (" + other.variant() + ": "
                                + Words.figure(requireNonNull(other.figures().get(figure))) + ")")
                        .orElse("");
    }

    String headline() {
        return Words.count(fans, "fan") + ": " + verdict;
    }
}
