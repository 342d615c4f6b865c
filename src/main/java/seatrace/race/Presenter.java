package seatrace.race;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import seatrace.race.setup.Recorder;
import seatrace.race.story.Narrator;
import seatrace.scenario.Cue;
import seatrace.trace.Event;
import seatrace.trace.history.Highlight;
import seatrace.trace.history.Question;

/**
 * Follows the cues that are addressed to the room, and has the outcome answer the questions.
 *
 * <p>An answer is revealed by the step of the named fans that its question names. They run ahead of what the room sees, so
 * which choice is right is filled in when the race ends. Any other answer is a step of its own at that end, and gives the
 * figures that decide it.
 */
final class Presenter {
    private static final String NO_ANSWER_YET = "There is no answer until the race has run to its end as written.";

    private static final int AT_THE_END = Integer.MAX_VALUE;

    /** What a crowd's caption would give away of each figure. */
    private static final Map<String, Highlight.Kind> SPOILERS = Map.of(
            "oversold",
            Highlight.Kind.DOUBLE_SALE,
            "waits",
            Highlight.Kind.WAIT,
            "deadlocks",
            Highlight.Kind.DEADLOCK,
            "expiries",
            Highlight.Kind.EXPIRY);

    private final Recorder recorder;
    private final Narrator narrator;
    private final boolean hasCrowd;
    private final List<Cue.Ask> unanswered = new ArrayList<>();

    /** The captions of the steps that reveal the first of those answers. */
    private final List<String> revealing = new ArrayList<>();

    /** For each of the other questions, the number of the step that is to reveal it. */
    private final Deque<Integer> dueAt = new ArrayDeque<>();

    private int steps;

    Presenter(Recorder recorder, Narrator narrator, boolean hasCrowd) {
        this.recorder = recorder;
        this.narrator = narrator;
        this.hasCrowd = hasCrowd;
    }

    void follow(Cue.ForRoom cue) {
        if (cue instanceof Cue.Say say) {
            narrator.say(Event.Beat.Kind.SAY, say.words());
        } else if (cue instanceof Cue.FocusOn on) {
            recorder.record(new Event.Focused(on.focus()));
        } else if (cue instanceof Cue.Ask ask) {
            narrator.uninterrupted(() -> ask(ask));
        }
    }

    private void ask(Cue.Ask ask) {
        if (!ask.choices().isEmpty()) {
            recorder.record(new Event.ChoicesOffered(
                    ask.choices().stream().map(Cue.Choice::label).toList()));
            unanswered.add(ask);
            dueAt.add(hasCrowd || ask.reveal() == 0 ? AT_THE_END : steps + ask.reveal());
            if (hasCrowd) {
                ask.choices().stream()
                        .flatMap(choice -> choice.conditions().stream())
                        .flatMap(condition -> Stream.ofNullable(SPOILERS.get(condition.field())))
                        .forEach(narrator::withhold);
            }
        }
        narrator.say(Event.Beat.Kind.QUESTION, ask.question());
    }

    /** Makes a beat of what the named fans have done, if they have. Answers come in the order of their questions. */
    void step(String lead, boolean last) {
        narrator.uninterrupted(() -> narrator.takeCaption(lead).ifPresent(caption -> {
            steps++;
            int due = dueAt.isEmpty() ? AT_THE_END : dueAt.element();
            boolean reveals = due <= steps || (last && due != AT_THE_END);
            if (reveals) {
                dueAt.remove();
                revealing.add(caption);
            }
            narrator.say(reveals ? Event.Beat.Kind.ANSWER : Event.Beat.Kind.STEP, caption);
        }));
    }

    /** A race that was stopped answers nothing, as its rows are not those that the questions were about. */
    void answer(Outcome outcome, boolean stopped) {
        for (int i = 0; i < unanswered.size(); i++) {
            if (i >= revealing.size()) {
                narrator.say(Event.Beat.Kind.ANSWER, NO_ANSWER_YET);
            }
            if (!stopped) {
                recorder.record(answerTo(unanswered.get(i), outcome, i < revealing.size() ? revealing.get(i) : ""));
            }
        }
        unanswered.clear();
        revealing.clear();
        dueAt.clear();
    }

    /** {@code step} is the caption of the step that reveals it; or empty. */
    private Event.Answered answerTo(Cue.Ask ask, Outcome outcome, String step) {
        List<String> right = ask.choices().stream()
                .filter(choice -> outcome.misses(choice.conditions()).isEmpty())
                .map(Cue.Choice::label)
                .toList();
        String evidence = step.isEmpty() ? narrator.read(end -> Evidence.of(ask, right, outcome, end)) : step;
        return new Event.Answered(right, Question.announcement(right) + evidence);
    }
}
