package seatrace.app.play;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import seatrace.app.Headless;
import seatrace.app.ModelFixture;
import seatrace.scenario.Scenario;
import seatrace.scenario.files.Library;
import seatrace.trace.Fault;
import seatrace.trace.history.History;

/** Opening lessons and recordings. */
@Tag("fast")
class LessonPlayerTest extends ModelFixture {

    @Test
    void aLessonWhoseServerIsMissingReplaysItsRecording() {
        app.open("gap-locks");
        assertThat(model.player.run().phase()).isEqualTo(Run.Phase.PREPARING);
        AtomicBoolean ready = new AtomicBoolean();
        model.player.whenReady(() -> ready.set(true));
        assertThat(ready).isFalse();

        app.replay();
        assertThat(model.player.run().phase()).isEqualTo(Run.Phase.REPLAY);
        assertThat(model.player.run().whyNotLive()).isEqualTo("mysqld is not installed");
        assertThat(ready).isTrue();
    }

    @Test
    void changedSettingsHaveNoRecordingSoTheMissingServerIsAnError() {
        model.player.open(Library.open("gap-locks").variant(null).scenario());
        app.replay();
        assertThat(model.player.run().phase()).isEqualTo(Run.Phase.FAILED);
        assertThat(model.notices.isError()).isTrue();
        assertThat(model.notices.text()).contains("mysqld");
    }

    @Test
    void theLastThingAskedForIsWhatOpens() {
        model.player.open(Headless.recordingFile("redlock", "one-dies"));
        app.open("seat-pair");
        assertThat(model.player.lesson().id()).isEqualTo("seat-pair");
        assertThat(model.player.isRecording()).isFalse();
    }

    @Test
    void aBadFileLeavesTheRunAsItWasAndNamesItsLine() throws IOException {
        app.open(Headless.recordingFile("redlock", "one-dies"));
        Run before = model.player.run();
        app.open(Files.writeString(home.resolve("bad.sql"), "SELECT 1;\n\\nonsense\n")
                .toString());
        assertThat(model.player.run()).isSameAs(before);
        assertThat(model.notices.text()).contains("bad.sql:2: ");
    }

    @Test
    void aFailedRunStaysFailedWhenItsDirectorReturns() {
        app.open(Headless.recordingFile("redlock", "one-dies"));
        Run run = model.player.run();
        run.directorStarted();
        run.fail();
        run.directorFinished();
        assertThat(run.phase()).isEqualTo(Run.Phase.FAILED);
        assertThat(run.directedSteps()).isEqualTo(run.history.beats().size() - 1);
    }

    @Test
    void theFaultsMenuOffersWhatMakesSenseAtTheMoment() {
        History history = Headless.recording("paused-holder", "fenced");
        Fault freeze = history.others().faults().get(0);
        long frozenAt = history.others().faults().time(0);
        Fault wake = new Fault(Fault.Kind.WAKE, "Ana");
        assertThat(FaultMenu.at(history.at(frozenAt - 1))).contains(freeze).doesNotContain(wake);
        assertThat(FaultMenu.at(history.at(frozenAt))).contains(wake).doesNotContain(freeze);
        assertThat(FaultMenu.at(history.last())).doesNotContain(wake, freeze);
    }

    @Test
    void theModeSaysWhetherTheRaceIsAsWrittenChangedOrRecorded() {
        app.open("gap-locks");
        Scenario written = model.player.scenario();
        Scenario other = model.player.lesson().variant("read-committed").scenario();
        assertThat(model.player.mode()).isInstanceOf(Mode.AsWritten.class);

        model.player.openAside(other);
        assertThat(model.player.mode()).isEqualTo(new Mode.Changed(model.player.lesson(), other, written));
        model.player.open(other);
        assertThat(model.player.subject()).isSameAs(other);

        app.open(Headless.recordingFile("redlock", "one-dies"));
        model.player.openVariant(0);
        assertThat(model.player.mode()).isInstanceOf(Mode.Recorded.class);
        assertThat(model.player.showsLesson()).isFalse();
    }
}
