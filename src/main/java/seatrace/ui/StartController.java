package seatrace.ui;

import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.HBox;
import seatrace.app.ViewState;
import seatrace.app.goals.FanGoals;
import seatrace.app.path.PathMemory;
import seatrace.app.play.LessonPlayer;
import seatrace.app.store.Preferences;
import seatrace.app.talk.TalkPlayer;
import seatrace.app.tools.ChallengeJudge;
import seatrace.draw.figures.WayInPicture;
import seatrace.scenario.files.Talks;
import seatrace.ui.bars.ChallengeMenu;
import seatrace.ui.canvas.Surface;
import seatrace.ui.controls.Views;
import seatrace.ui.talk.TalkActions;

/** The start screen, with its three ways in, the paths and the talks. */
final class StartController {
    private final LessonPlayer player;
    private final ChallengeJudge judge;
    private final FanGoals goals;
    private final TalkPlayer talkPlayer;
    private final ViewState viewState;
    private final Preferences preferences;
    private final PathMemory pathMemory;
    private final TalkActions talks;
    private final ChallengeMenu progress;

    @FXML
    private Surface watchPicture;

    @FXML
    private Surface playPicture;

    @FXML
    private Surface challengePicture;

    @FXML
    private HBox challengeActions;

    @FXML
    private HBox paths;

    @FXML
    private Button resume;

    @FXML
    private MenuButton giveTalk;

    @FXML
    private MenuButton recentFiles;

    StartController(
            LessonPlayer player,
            ChallengeJudge judge,
            FanGoals goals,
            TalkPlayer talkPlayer,
            ViewState viewState,
            Preferences preferences,
            PathMemory pathMemory,
            TalkActions talks,
            ChallengeMenu progress) {
        this.pathMemory = pathMemory;
        this.player = player;
        this.judge = judge;
        this.goals = goals;
        this.talkPlayer = talkPlayer;
        this.viewState = viewState;
        this.preferences = preferences;
        this.talks = talks;
        this.progress = progress;
    }

    @FXML
    void initialize() {
        challengeActions.getChildren().add(progress);
        for (String id : Talks.PATHS) {
            Button button = new Button();
            button.setOnAction(event -> talks.open(id));
            paths.getChildren().add(button);
        }
        giveTalk.getItems().setAll(talks.shippedItems());
        giveTalk.getItems().add(talks.createItem());
    }

    /** {@code canResume} is whether the user has been in the race behind it. */
    void refresh(boolean canResume) {
        paint(watchPicture, WayInPicture.Way.WATCH);
        paint(playPicture, WayInPicture.Way.PLAY);
        paint(challengePicture, WayInPicture.Way.CHALLENGE);
        progress.refresh();
        for (int i = 0; i < Talks.PATHS.size(); i++) {
            String id = Talks.PATHS.get(i);
            int percent = pathMemory.percent(id);
            ((Button) paths.getChildren().get(i))
                    .setText(Talks.label(id) + (percent == 0 ? "" : " · " + percent + "%"));
        }
        Views.show(recentFiles, !preferences.recentFiles().isEmpty());
        resume.setVisible(canResume);
        String behind = talkPlayer.showsPage()
                ? talkPlayer.segment().orElseThrow().title()
                : player.run().history.header().title();
        resume.setText("‹  Back to “" + behind + "”");
    }

    private void paint(Surface surface, WayInPicture.Way way) {
        surface.paint(
                new WayInPicture(way, judge.wins(), preferences.theme()), surface.getWidth() / WayInPicture.WIDTH);
    }

    @FXML
    void watch() {
        player.open(LessonPlayer.FIRST_LESSON);
    }

    @FXML
    void play() {
        goals.begin();
    }

    @FXML
    void challenge() {
        judge.takeChallenge();
    }

    @FXML
    void resume() {
        viewState.showStartScreen(false);
    }

    @FXML
    void listRecent() {
        recentFiles.getItems().setAll(talks.recentItems());
    }
}
