package seatrace.export;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import seatrace.trace.Entry;
import seatrace.trace.Event;
import seatrace.trace.Series;
import seatrace.trace.history.Highlight;
import seatrace.trace.history.History;

/**
 * The steps that tell a race in half its pages. While there is room they are taken in this order: the verdict, each
 * question with its answer, the opening, and the steps that decide.
 */
final class KeyMoments {
    private static final int MOST_DECIDING = 3;

    /** What can make a step decide a race, the weightiest first. */
    private enum Turn {
        DOUBLE_SALE,
        DEADLOCK,
        ANOMALY,
        REFUSAL,
        MISHAP,
        WAIT,
        STALE_READ,
        COMMIT
    }

    private final History history;
    private final Series<Event.Beat> beats;

    private KeyMoments(History history) {
        this.history = history;
        beats = history.beats();
    }

    /**
     * Their numbers, in order. The race has at least one step.
     *
     * @param spare how many more pages a document has left out than it has kept so far. It is negative after a plain
     *     slide, which then costs a step here; a surplus saves the question of a short race
     * @param outlook how the rest of the document is expected to change that. A question may count on a gain, and the other
     *     steps must allow for a loss
     */
    static List<Integer> of(History history, int spare, int outlook) {
        int steps = history.beats().size();
        return new KeyMoments(history)
                .choose(
                        (steps + Math.max(0, spare + outlook)) / 2,
                        (steps + Math.min(0, spare + Math.min(0, outlook))) / 2);
    }

    private List<Integer> choose(int roomForQuestions, int room) {
        SortedSet<Integer> kept = new TreeSet<>();
        kept.add(steps(Event.Beat.Kind.VERDICT).max().orElse(beats.size() - 1));
        Deque<Integer> answers =
                new ArrayDeque<>(steps(Event.Beat.Kind.ANSWER).boxed().toList());
        for (int question : steps(Event.Beat.Kind.QUESTION).toArray()) {
            // A question without choices has no step for its answer.
            boolean answered = history.at(beats.time(question)).question().isPresent() && !answers.isEmpty();
            List<Integer> both = answered ? List.of(question, answers.remove()) : List.of(question);
            if (kept.size() + both.size() <= roomForQuestions) {
                kept.addAll(both);
            }
        }

        IntStream.concat(IntStream.of(0), deciding()).forEach(step -> {
            if (kept.size() < room) {
                kept.add(step);
            }
        });
        return List.copyOf(kept);
    }

    private IntStream steps(Event.Beat.Kind kind) {
        return IntStream.range(0, beats.size()).filter(step -> beats.get(step).kind() == kind);
    }

    /** The first step of each kind of turn. */
    private IntStream deciding() {
        Map<Turn, Integer> firsts = new HashMap<>();
        Series<Highlight> highlights = history.highlights();
        for (int i = 0; i < highlights.size(); i++) {
            Turn turn =
                    switch (highlights.get(i).kind()) {
                        case DOUBLE_SALE -> Turn.DOUBLE_SALE;
                        case DEADLOCK -> Turn.DEADLOCK;
                        case EXPIRY -> Turn.MISHAP;
                        case WAIT -> Turn.WAIT;
                    };
            note(firsts, turn, highlights.time(i));
        }
        for (Entry entry : history.trace().from(0)) {
            Event event = entry.event();
            if (event instanceof Event.DirtyRead
                    || (event instanceof Event.OrderFound order && order.anomaly() != null)) {
                note(firsts, Turn.ANOMALY, entry.at());
            } else if (event instanceof Event.StepFailed || event instanceof Event.Retried) {
                note(firsts, Turn.REFUSAL, entry.at());
            } else if (event instanceof Event.Faulted) {
                note(firsts, Turn.MISHAP, entry.at());
            } else if (event instanceof Event.ReadWentStale) {
                note(firsts, Turn.STALE_READ, entry.at());
            } else if (event instanceof Event.TicketIssued
                    || (event instanceof Event.RowsWritten writes
                            && !writes.committed().isEmpty())) {
                note(firsts, Turn.COMMIT, entry.at());
            }
        }
        return firsts.entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .mapToInt(Map.Entry::getValue)
                .distinct()
                .limit(MOST_DECIDING);
    }

    /** What happens is told by the next caption. */
    private void note(Map<Turn, Integer> firsts, Turn turn, long time) {
        int step = beats.countAt(time - 1);
        if (step < beats.size() && beats.get(step).kind() == Event.Beat.Kind.STEP) {
            firsts.putIfAbsent(turn, step);
        }
    }
}
