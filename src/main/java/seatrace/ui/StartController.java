package seatrace.ui;

import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.HBox;
import seatrace.app.Model;
import seatrace.app.play.LessonPlayer;
import seatrace.draw.figures.WayInPicture;
import seatrace.ui.bars.ChallengeMenu;
import seatrace.ui.canvas.Surface;
import seatrace.ui.controls.Views;
import seatrace.ui.talk.TalkActions;

/** The start screen, with its three ways in and the talks. */
final class StartController {
    private final Model model;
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
    private Button resume;

    @FXML
    private MenuButton giveTalk;

    @FXML
    private MenuButton recentFiles;

    StartController(Model model, TalkActions talks) {
        this.model = model;
        this.talks = talks;
        progress = new ChallengeMenu(model);
    }

    @FXML
    void initialize() {
        challengeActions.getChildren().add(progress);
        giveTalk.getItems().setAll(talks.shippedItems());
        giveTalk.getItems().add(talks.createItem());
    }

    /** {@code canResume} is whether the user has been in the race behind it. */
    void refresh(boolean canResume) {
        paint(watchPicture, WayInPicture.Way.WATCH);
        paint(playPicture, WayInPicture.Way.PLAY);
        paint(challengePicture, WayInPicture.Way.CHALLENGE);
        progress.refresh();
        Views.show(recentFiles, !model.preferences.recentFiles().isEmpty());
        resume.setVisible(canResume);
        String behind = model.talks.showsPage()
                ? model.talks.segment().orElseThrow().title()
                : model.player.run().history.header().title();
        resume.setText("‹  Back to “" + behind + "”");
    }

    private void paint(Surface surface, WayInPicture.Way way) {
        surface.paint(
                new WayInPicture(way, model.judge.wins(), model.preferences.theme()),
                surface.getWidth() / WayInPicture.WIDTH);
    }

    @FXML
    void watch() {
        model.player.open(LessonPlayer.FIRST_LESSON);
    }

    @FXML
    void play() {
        model.player.open(LessonPlayer.BE_A_FAN);
    }

    @FXML
    void challenge() {
        model.judge.takeChallenge();
    }

    @FXML
    void resume() {
        model.viewState.showStartScreen(false);
    }

    @FXML
    void listRecent() {
        recentFiles.getItems().setAll(talks.recentItems());
    }
}
