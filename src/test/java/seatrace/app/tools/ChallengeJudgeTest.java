package seatrace.app.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import seatrace.app.Headless;
import seatrace.app.Model;
import seatrace.app.Tool;
import seatrace.io.TextFiles;

/** Hints and wins, across launches. */
@Tag("fast")
class ChallengeJudgeTest {
    @TempDir
    Path home;

    private Headless app;
    private Model model;

    @BeforeEach
    void launch() {
        app = new Headless(home);
        model = app.model;
    }

    @AfterEach
    void quit() {
        app.close();
    }

    @Test
    void hintsComeOneAtATimeAndAreRemembered() {
        app.open("mend-the-sale");
        assertThat(model.judge.isRepair()).isTrue();
        assertThat(model.viewState.tool()).isEqualTo(Tool.EDITOR);
        assertThat(model.judge.hintsSeen()).isEmpty();
        model.judge.revealHint();
        app.close();
        launch();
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
    void theToolsAreOffWhereTheLearnerOrdersTheSteps() {
        app.open("sell-it-twice");
        assertThat(model.player.isScheduledByHand()).isTrue();
        assertThat(model.canUseTools()).isFalse();
    }
}
