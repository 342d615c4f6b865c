package seatrace.race;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import seatrace.io.Words;
import seatrace.race.setup.Recorder;
import seatrace.race.story.Narrator;
import seatrace.scenario.Cue;
import seatrace.scenario.Expectation;
import seatrace.trace.Event;

/**
 * Follows the cues that are addressed to the room, and has the outcome answer the questions.
 *
 * <p>Named fans run ahead of what the room sees, so the step after a question is kept for its answer, and filled in when
 * the race ends. A crowd is watched as it runs, so its answers are its last steps.
 */
final class Presenter {
    private static final String NO_ANSWER_YET = "There is no answer until the race has run to its end as written.";

    private final Recorder recorder;
    private final Narrator narrator;
    private final boolean hasCrowd;
    private final List<Cue.Ask> unanswered = new ArrayList<>();
    private int answerStepsOwed;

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
            answerStepsOwed++;
        }
        narrator.say(Event.Beat.Kind.QUESTION, ask.question());
    }

    boolean isAnswerNext() {
        return answerStepsOwed > 0 && !hasCrowd;
    }

    void keepStepForAnswer() {
        answerStepsOwed--;
        narrator.say(Event.Beat.Kind.ANSWER, NO_ANSWER_YET);
    }

    /** A race that was stopped answers nothing, as its rows are not those that the questions were about. */
    void answer(Outcome outcome, boolean stopped) {
        for (Cue.Ask ask : unanswered) {
            if (answerStepsOwed > 0) {
                keepStepForAnswer();
            }
            if (!stopped) {
                recorder.record(answerTo(ask, outcome));
            }
        }
        unanswered.clear();
    }

    private Event.Answered answerTo(Cue.Ask ask, Outcome outcome) {
        List<String> right = ask.choices().stream()
                .filter(choice -> outcome.misses(choice.conditions()).isEmpty())
                .map(Cue.Choice::label)
                .toList();
        String answer = right.isEmpty()
                ? "none of these (" + figures(ask, outcome) + ")"
                : Words.list(right.stream().map(label -> "“" + label + "”").toList());
        return new Event.Answered(
                right, (hasCrowd ? "The rows" : "By the end of the race, the rows") + " bear out " + answer + ".");
    }

    private static String figures(Cue.Ask ask, Outcome outcome) {
        return ask.choices().stream()
                .flatMap(choice -> choice.conditions().stream())
                .map(Expectation::field)
                .distinct()
                .map(field ->
                        field + ": " + outcome.values().getOrDefault(field, Expectation.plain(outcome.figure(field))))
                .collect(Collectors.joining(", "));
    }
}
