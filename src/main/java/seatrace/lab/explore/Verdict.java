package seatrace.lab.explore;

import java.util.List;
import seatrace.race.Outcome;
import seatrace.trace.Grade;

/**
 * How an order came out.
 *
 * @param why empty when it was fine
 * @param notes what is worth a mention though it fails nothing
 * @param everyFanFailed whether each fan ended on an error
 */
public record Verdict(Grade grade, String why, Outcome outcome, List<Note> notes, boolean everyFanFailed) {
    /** Notes with the same {@code topic} are counted together, and the {@code example} of the shortest order is shown. */
    public record Note(String topic, String example) {}
}
