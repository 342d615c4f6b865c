package seatrace.app;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import seatrace.draw.paint.Theme;
import seatrace.draw.slide.Detail;
import seatrace.scenario.FanPlan;
import seatrace.trace.history.Highlight;

/** The root model, on recordings. */
@Tag("fast")
class ModelTest extends ModelFixture {

    private static final String DEADLOCK = Headless.recordingFile("two-detectors", "mysql");

    @Test
    void forwardStepsThroughARecordingAndStopsAtItsEnd() {
        app.open(DEADLOCK);
        int last = model.player.run().history.beats().size() - 1;
        for (int step = 1; step <= last + 1; step++) {
            model.navigation.forward();
            app.rest();
            assertThat(model.player.moment().step()).isEqualTo(Math.min(step, last));
        }
        assertThat(model.transport.isAtEnd()).isTrue();
    }

    @Test
    void playingPausesAtADeadlockOnlyWhilePresenting() {
        app.open(DEADLOCK);
        model.transport.playOrPause();
        app.rest();
        assertThat(model.transport.isAtEnd()).isTrue();

        model.viewState.startPresenting();
        model.transport.playOrPause();
        app.rest();
        assertThat(model.transport.isAtEnd()).isFalse();
        assertThat(model.player.moment().step()).isPositive();
        assertThat(model.preferences.stopAt()).isEmpty();
    }

    @Test
    void aRecordingHasNoToolsAndNoFanToPlay() {
        app.open(DEADLOCK);
        model.viewState.openTool(Tool.EDITOR);
        model.manual.become("Ana");
        app.settle();
        assertThat(model.viewState.tool()).isNull();
        assertThat(model.manual.you()).isEmpty();
        model.manual.continueHere();
        assertThat(model.notices.text()).isEqualTo("A recording has no server to continue on.");
    }

    @Test
    void aSpectatorsClickShowsTheSeatUntilAnotherLessonOpens() {
        app.open(DEADLOCK);
        model.panes.choose("12A");
        model.viewState.toggleHeat();
        assertThat(model.panes.chosenDetail()).isEqualTo(Detail.SEAT);
        assertThat(model.panes.view(0).seat()).isEqualTo("12A");

        app.open(Headless.recordingFile("gap-locks", "no-index"));
        assertThat(model.panes.chosenDetail()).isNull();
        assertThat(model.panes.view(0).seat()).isEmpty();
        assertThat(model.viewState.showsHeat()).isFalse();
    }

    @Test
    void theStartScreenShowsOnlyUntilSomethingOpens() {
        model.launch(DEADLOCK);
        assertThat(model.viewState.showsStartScreen()).isFalse();
        model.launch(null);
        app.open("no-such-file.yaml");
        assertThat(model.viewState.showsStartScreen()).isTrue();

        app.open(DEADLOCK);
        assertThat(model.viewState.showsStartScreen()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatWasStillOpeningDoesNotTakeTheStartScreenAway(boolean talk) {
        app.open(DEADLOCK);
        if (talk) {
            model.navigation.open("ten-minutes");
        } else {
            model.player.open("last-seat");
        }
        model.navigation.showStartScreen();
        app.settle();

        assertThat(model.viewState.showsStartScreen()).isTrue();
    }

    @Test
    void theUserStaysTheSameFanInAnotherVariantButNotInAnotherLesson() {
        app.open("on-sale");
        model.manual.become("Ben");
        model.player.open(model.player.lesson(), model.player.lesson().variant("row-lock"));
        assertThat(model.manual.plan().orElseThrow())
                .extracting(FanPlan::name, plan -> plan.script().name())
                .containsExactly("Ben", "row-lock");
        assertThat(model.manual.isStepwise()).isTrue();

        app.open("last-seat");
        assertThat(model.manual.you()).isEmpty();
    }

    @Test
    void preferencesComeBackAtTheNextLaunch() {
        model.preferences.toggleTheme();
        model.preferences.changeTextSize(1);
        model.preferences.toggleStopAt(Highlight.Kind.WAIT);
        model.preferences.setDisplay(2);
        relaunch();
        assertThat(model.panes.view(0).theme()).isEqualTo(Theme.DARK);
        assertThat(model.preferences.textSize()).isEqualTo(1.1);
        assertThat(model.preferences.stopAt()).containsExactly(Highlight.Kind.WAIT);
        assertThat(model.preferences.display()).isEqualTo(2);
    }
}
