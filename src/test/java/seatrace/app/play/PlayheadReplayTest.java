package seatrace.app.play;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import seatrace.app.Headless;
import seatrace.app.store.Preferences;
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
        assertThat(playhead.moment().time()).isEqualTo(history.beats().time(2));
        playhead.stepBack();
        assertThat(playhead.moment().step()).isEqualTo(1);
    }
}
