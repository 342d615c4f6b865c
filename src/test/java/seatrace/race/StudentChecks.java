package seatrace.race;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import seatrace.draw.slide.VerdictPane;
import seatrace.trace.Event;
import seatrace.trace.history.History;
import seatrace.trace.history.Moment;
import seatrace.trace.history.Question;

/** What can be checked of how a built-in lesson reads. */
final class StudentChecks {
    private static final int MOST_WORDS = 30;
    private static final int MOST_WORDS_AT_THE_MEDIAN = 17;
    private static final Pattern NUMBER = Pattern.compile("^\\d+(?=$| left| seat)");

    private StudentChecks() {}

    static void readsWell(History history) {
        List<Moment> steps = IntStream.range(0, history.beats().size())
                .mapToObj(step -> history.at(history.beats().time(step)))
                .toList();
        List<String> captions =
                steps.stream().map(step -> step.beat().caption()).toList();
        assertThat(captions).allMatch(caption -> words(caption) <= MOST_WORDS, "short enough for a headline");
        assertThat(captions.stream().map(StudentChecks::words).sorted().toList().get((captions.size() - 1) / 2))
                .as("the median of %s", captions)
                .isLessThanOrEqualTo(MOST_WORDS_AT_THE_MEDIAN);
        for (Moment step : steps) {
            if (step.beat().kind() == Event.Beat.Kind.QUESTION) {
                assertThat(step.question())
                        .as("choices for “%s”", step.beat().caption())
                        .isPresent();
            } else if (step.beat().kind() == Event.Beat.Kind.ANSWER) {
                answerHasItsEvidence(step, captions);
            } else if (step.beat().kind() == Event.Beat.Kind.VERDICT) {
                brokenRulesReadAsBroken(step);
            }
        }
    }

    private static void answerHasItsEvidence(Moment step, List<String> captions) {
        Question question = step.question().orElseThrow();
        String answer = "Answer: " + question.right().get(0) + ". ";
        assertThat(step.beat().caption()).startsWith(answer);
        String evidence = step.beat().caption().substring(answer.length());
        assertThat(words(evidence)).as(evidence).isGreaterThanOrEqualTo(3);
        if (!step.history().hasCrowd()) {
            assertThat(step.history().isAside(step.step()))
                    .as("“%s” comes over an unchanged picture", step.beat().caption())
                    .isFalse();
        }
        // A sum is evidence enough of its total.
        if (!evidence.contains(" + ")) {
            NUMBER.matcher(question.right().get(0))
                    .results()
                    .map(MatchResult::group)
                    .forEach(number -> assertThat(evidence).contains(number));
        }
        List<String> between = captions.subList(question.step() + 1, step.step());
        assertThat(between).noneMatch(caption -> caption.matches(".*(sold twice|That makes|That breaks).*"));
        if (evidence.contains("deadlock")) {
            assertThat(between).noneMatch(caption -> caption.matches(".*(deadlock|cycle).*"));
        }
        if (evidence.contains("for a lock") || evidence.contains("ran out")) {
            assertThat(between)
                    .noneMatch(caption -> caption.contains(evidence.contains("ran out") ? "run out" : "first to wait"));
        }
    }

    private static void brokenRulesReadAsBroken(Moment verdict) {
        verdict.audit().violations().forEach((rule, count) -> {
            assertThat(VerdictPane.describe(verdict))
                    .containsPattern((count > 0 ? "rule broken[^;]*" : "rule kept: “") + Pattern.quote(rule));
            assertThat(verdict.beat().caption().contains(rule + "” is broken")).isEqualTo(count > 0);
        });
    }

    private static int words(String text) {
        return text.split(" +", -1).length;
    }
}
