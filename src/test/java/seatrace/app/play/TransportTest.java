package seatrace.app.play;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import seatrace.app.Headless;
import seatrace.app.ModelFixture;
import seatrace.scenario.Lesson;
import seatrace.scenario.files.Library;
import seatrace.trace.history.Highlight;

/** The transport's buttons, on a lesson that replays its recordings. */
@Tag("fast")
class TransportTest extends ModelFixture {

    private void openLesson() {
        app.open("gap-locks");
        app.replay();
    }

    @Test
    void forwardAtTheEndOpensTheNextVariantAndBackReturnsToTheEnd() {
        openLesson();
        List<Lesson.Variant> variants = model.player.lesson().variants();
        model.player.run().playhead.seek(Long.MAX_VALUE);
        assertThat(model.clicker.nextPage()).contains("Next variant");
        model.navigation.forward();
        app.replay();
        assertThat(model.player.variant()).contains(variants.get(1));
        assertThat(model.player.moment().step()).isZero();

        model.navigation.back();
        app.replay();
        app.rest();
        assertThat(model.player.variant()).contains(variants.get(0));
        assertThat(model.transport.isAtEnd()).isTrue();
    }

    @Test
    void afterTheLastVariantComesTheNextLesson() {
        openLesson();
        model.player.open(model.player.lesson(), model.player.lesson().variant("read-committed"));
        app.replay();
        app.settle();
        model.player.run().playhead.seek(Long.MAX_VALUE);
        assertThat(model.clicker.nextPage()).contains("Next lesson");
        model.navigation.forward();
        app.settle();
        List<String> ids = Library.lessonIds();
        assertThat(model.player.lesson().id()).isEqualTo(ids.get(ids.indexOf("gap-locks") + 1));
    }

    @Test
    void pauseHoldsTheCursorAndResetRewindsARecording() {
        openLesson();
        model.transport.playOrPause();
        model.tick(1);
        assertThat(model.transport.isPlaying()).isTrue();
        model.transport.playOrPause();
        model.tick(60);
        assertThat(model.transport.isPlaying()).isFalse();
        assertThat(model.player.moment().step()).isEqualTo(1);

        model.transport.reset();
        assertThat(model.player.isRecording()).isTrue();
        assertThat(model.player.moment().step()).isZero();
    }

    @Test
    void jumpGoesToTheNextWaitOrSaysThatThereIsNone() {
        app.open(Headless.recordingFile("two-detectors", "mysql"));
        model.transport.jump(Set.of(Highlight.Kind.WAIT), "wait");
        assertThat(model.player.moment().graph().waits()).isNotEmpty();
        long time = model.player.moment().time();
        model.transport.jump(Set.of(Highlight.Kind.DOUBLE_SALE), "double sale");
        assertThat(model.player.moment().time()).isEqualTo(time);
        assertThat(model.notices.text()).isEqualTo("There is no double sale after this point.");
    }
}
