package seatrace.app.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import seatrace.app.Headless;
import seatrace.app.store.Preferences;
import seatrace.trace.Event;
import seatrace.trace.Header;
import seatrace.trace.Trace;
import seatrace.trace.history.History;

/** The cursor, on a recording of a deadlock. */
@Tag("fast")
class PlayheadReplayTest {
    private final History history = Headless.recording("two-detectors", "mysql");

    private Playhead playhead(boolean reducedMotion) {
        return new Playhead(history, () -> new Preferences.Playback(Set.of(), reducedMotion));
    }

    private void frame(Playhead playhead) {
        playhead.tick(1 / 60.0, history.end(), false, false);
    }

    /** Runs frames until the cursor rests, and returns its time after each. */
    private List<Long> rest(Playhead playhead) {
        List<Long> times = new ArrayList<>();
        while (playhead.motion() != Playhead.Motion.STILL) {
            frame(playhead);
            times.add(playhead.moment().time());
        }
        return times;
    }

    @Test
    void aStepEitherWayTakesHalfASecondAndIsHalfDoneHalfWay() {
        long from = history.beats().time(1);
        long to = history.beats().time(2);
        Playhead playhead = playhead(false);
        playhead.seek(from);

        playhead.stepForward();
        List<Long> forward = rest(playhead);
        playhead.stepBack();
        List<Long> back = rest(playhead);

        assertThat(forward).hasSizeBetween(29, 31).isSorted().endsWith(to);
        assertThat(back)
                .hasSizeBetween(29, 31)
                .isSortedAccordingTo(Comparator.reverseOrder())
                .endsWith(from);
        assertThat(List.of(forward.get(14), back.get(14)))
                .allSatisfy(time -> assertThat(history.axis().steps(time)).isBetween(1.45, 1.55));
    }

    @Test
    void aPressInEveryLongFrameStillShowsEveryStep() {
        Playhead playhead = playhead(false);
        Set<Integer> steps = new LinkedHashSet<>(Set.of(0));
        while (!playhead.isOnLastStep()) {
            playhead.stepForward();
            playhead.tick(0.25, history.end(), false, false);
            steps.add(playhead.moment().step());
        }
        assertThat(steps).hasSize(history.beats().size());
    }

    @Test
    void quickPressesBackLoseNoStepAndReducedMotionNeedsNoFrame() {
        Playhead animated = playhead(false);
        Playhead reduced = playhead(true);
        for (Playhead playhead : List.of(animated, reduced)) {
            playhead.seek(history.beats().time(4));
            IntStream.range(0, 3).forEach(press -> playhead.stepBack());
        }
        assertThat(reduced.moment().time()).isEqualTo(history.beats().time(1));
        assertThat(rest(animated)).endsWith(history.beats().time(1));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLiveStepIsGlidedThroughThoughItsCaptionComesAFrameLate(boolean reducedMotion) {
        Trace trace = new Trace(history.header());
        trace.append(0, 0, new Event.Beat(Event.Beat.Kind.OPENING, "Before"));
        History live = new History(trace);
        Playhead playhead = new Playhead(live, () -> new Preferences.Playback(Set.of(), reducedMotion));
        Runnable frame = () -> {
            live.catchUp();
            playhead.tick(1 / 60.0, live.end(), false, true);
        };
        playhead.follow();

        trace.append(2_999_000, 0, new Event.LocksSeen(List.of(), List.of()));
        frame.run();
        trace.append(3_000_000, 0, new Event.Beat(Event.Beat.Kind.STEP, "After"));
        IntStream.range(0, 15).forEach(i -> frame.run());
        assertThat(live.axis().steps(playhead.moment().time())).isCloseTo(reducedMotion ? 1 : 0.5, within(0.001));
        assertThat(playhead.keepsUp()).isTrue();

        // What another session does has no caption, and is shown all the same.
        trace.append(4_000_000, 0, new Event.LocksSeen(List.of(), List.of()));
        IntStream.range(0, 60).forEach(i -> frame.run());
        assertThat(playhead.moment().time()).isEqualTo(4_000_000);
    }

    @Test
    void aCrowdThatIsFollowedNeverRestsOnItsQuestionOrAnswer() {
        Header named = history.header();
        Trace trace = new Trace(new Header("A crowd", "", named.database(), named.clock(), 5, 0, List.of(), null));
        trace.append(0, 0, new Event.Beat(Event.Beat.Kind.OPENING, "Before"));
        History live = new History(trace);
        Playhead playhead = new Playhead(live, () -> new Preferences.Playback(Set.of(), false));
        playhead.follow();
        List<Event.Beat.Kind> shown = new ArrayList<>();
        for (Event event : List.of(
                new Event.Beat(Event.Beat.Kind.QUESTION, "Twice?"),
                new Event.CrowdReleased(5, 0),
                new Event.Beat(Event.Beat.Kind.STEP, "A sale"),
                new Event.Beat(Event.Beat.Kind.ANSWER, "Yes"),
                new Event.Beat(Event.Beat.Kind.VERDICT, "After"))) {
            trace.append(live.end() + 1000, 0, event);
            live.catchUp();
            playhead.tick(1, live.end(), true, true);
            assertThat(playhead.moment().time()).isNotEqualTo(1000);
            shown.add(playhead.moment().beat().kind());
        }
        assertThat(shown).doesNotContain(Event.Beat.Kind.ANSWER).endsWith(Event.Beat.Kind.VERDICT);
    }

    @Test
    void steppingToACrowdsLastStepReachesTheEndOfItsTrace() {
        Trace trace = new Trace(history.header());
        trace.append(0, 0, new Event.Beat(Event.Beat.Kind.OPENING, "Before"));
        trace.append(1000, 0, new Event.CrowdReleased(5, 0));
        trace.append(500_000, 0, new Event.Beat(Event.Beat.Kind.VERDICT, "After"));
        trace.append(900_000, 0, new Event.LocksSeen(List.of(), List.of()));
        History crowd = new History(trace);
        Playhead playhead = new Playhead(crowd, () -> new Preferences.Playback(Set.of(), false));

        playhead.stepForward();
        playhead.tick(1, crowd.end(), false, false);

        assertThat(playhead.moment().time()).isEqualTo(900_000);
    }

    @Test
    void playingShowsEveryStepEvenWhenFramesAreLong() {
        Playhead playhead = playhead(false);
        playhead.play();
        Set<Integer> steps = new LinkedHashSet<>();
        for (int i = 0; i < 1000; i++) {
            steps.add(playhead.moment().step());
            playhead.tick(10, history.end(), false, false);
        }
        assertThat(steps)
                .containsExactlyElementsOf(
                        IntStream.range(0, history.beats().size()).boxed().toList());
        assertThat(playhead.motion()).isEqualTo(Playhead.Motion.STILL);
    }

    @Test
    void aStepIsAnimatedUnlessMotionIsReduced() {
        Playhead animated = playhead(false);
        Playhead reduced = playhead(true);
        for (Playhead playhead : List.of(animated, reduced)) {
            playhead.seek(history.beats().time(1));
            playhead.stepForward();
            frame(playhead);
        }
        assertThat(animated.moment().time())
                .isStrictlyBetween(history.beats().time(1), history.beats().time(2));
        assertThat(reduced.moment().time()).isEqualTo(history.beats().time(2));
    }

    @Test
    void backDuringAStepReturnsToWhereItBegan() {
        Playhead playhead = playhead(false);
        playhead.seek(history.beats().time(2));
        playhead.stepForward();
        frame(playhead);
        playhead.stepBack();
        rest(playhead);
        assertThat(playhead.moment().time()).isEqualTo(history.beats().time(2));
        playhead.stepBack();
        assertThat(playhead.moment().step()).isEqualTo(1);
    }
}
