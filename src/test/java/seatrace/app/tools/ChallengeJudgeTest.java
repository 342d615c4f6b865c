package seatrace.app.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import seatrace.app.ModelFixture;
import seatrace.app.Tool;
import seatrace.app.store.ChallengeProgress;
import seatrace.io.TextFiles;
import seatrace.scenario.files.Library;

/** Hints and wins, across launches. */
@Tag("fast")
class ChallengeJudgeTest extends ModelFixture {

    @Test
    void hintsComeOneAtATimeAndAreRemembered() {
        app.open("mend-the-sale");
        assertThat(model.judge.isRepair()).isTrue();
        assertThat(model.viewState.tool()).isEqualTo(Tool.EDITOR);
        assertThat(model.judge.hintsSeen()).isEmpty();
        model.judge.revealHint();
        relaunch();
        app.open("mend-the-sale");
        assertThat(model.judge.hintsSeen())
                .containsExactly(model.player.lesson().challenge().hints().get(0));
        assertThat(model.judge.hasWon("mend-the-sale")).isFalse();
    }

    @Test
    void progressOfVersionOneShowsItsWinsAndHints() throws IOException {
        app.close();
        Files.writeString(home.resolve("progress.json"), TextFiles.resource("/samples/progress-1.json"));
        launch();
        app.open("mend-the-sale");
        assertThat(model.judge.hasWon("sell-it-twice")).isTrue();
        assertThat(model.judge.hintsSeen()).hasSize(2);
    }

    @Test
    void theScoreCountsBuiltInChallengesAndTheNextIsOneStillToWin() {
        List<String> ids = Library.challengeIds();
        assertThat(ids)
                .isEqualTo(Library.lessonIds().stream()
                        .filter(id -> Library.open(id).challenge() != null)
                        .toList());
        new ChallengeProgress(1, Set.of(ids.get(0), ids.get(2), "my-own"), Map.of())
                .save(home.resolve("progress.json"));
        relaunch();

        assertThat(model.judge.score()).isEqualTo("2 of " + ids.size() + " won");
        assertThat(model.judge.wins()).startsWith(true, false, true, false);
        model.judge.takeChallenge();
        app.settle();
        assertThat(model.player.lesson().id()).isEqualTo(ids.get(1));
        assertThat(model.judge.nextToWin()).contains(ids.get(3));
        app.open(ids.get(ids.size() - 1));
        assertThat(model.judge.nextToWin()).contains(ids.get(1));
    }

    @Test
    void theToolsAreOffWhereTheLearnerOrdersTheSteps() {
        app.open("sell-it-twice");
        assertThat(model.player.isScheduledByHand()).isTrue();
        assertThat(model.toolbox.offers(Tool.EDITOR)).isFalse();
    }
}
