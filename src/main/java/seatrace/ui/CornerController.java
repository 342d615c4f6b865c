package seatrace.ui;

import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import seatrace.app.ViewState;
import seatrace.app.play.LessonPlayer;
import seatrace.app.play.ManualPlay;
import seatrace.app.play.Run;
import seatrace.app.play.Transport;
import seatrace.app.store.Preferences;
import seatrace.draw.slide.Panel;
import seatrace.ui.controls.Views;

/** The small controls that sit on the panes: the start button, heat and zoom. */
final class CornerController {
    private final LessonPlayer player;
    private final Transport transport;
    private final ManualPlay manual;
    private final ViewState viewState;
    private final Preferences preferences;
    private final PaneArea paneArea;

    @FXML
    private HBox opening;

    @FXML
    private ProgressBar progress;

    @FXML
    private Button start;

    @FXML
    private ToggleButton heat;

    @FXML
    private HBox mapZoom;

    @FXML
    private HBox timelineZoom;

    @FXML
    private HBox closeSeat;

    CornerController(
            LessonPlayer player,
            Transport transport,
            ManualPlay manual,
            ViewState viewState,
            Preferences preferences,
            PaneArea paneArea) {
        this.player = player;
        this.transport = transport;
        this.manual = manual;
        this.viewState = viewState;
        this.preferences = preferences;
        this.paneArea = paneArea;
    }

    @FXML
    void initialize() {
        paneArea.addCorner(opening, Panel.CAPTION);
        paneArea.addCorner(mapZoom, Panel.MAP);
        paneArea.addCorner(timelineZoom, Panel.TIMELINE);
        paneArea.addCorner(closeSeat, Panel.SEAT);
    }

    void refresh() {
        Run run = player.run();
        Views.show(progress, run.phase() == Run.Phase.PREPARING);
        // An indeterminate bar animates, and so repaints, even while it is hidden.
        progress.setProgress(
                progress.isVisible() && !preferences.reducedMotion() ? ProgressBar.INDETERMINATE_PROGRESS : 0);
        Views.show(start, transport.canStart() && manual.you().isEmpty());
        for (Node button : mapZoom.getChildren()) {
            Views.show(
                    button,
                    run.history.header().showsSeats()
                            && run.history.venue().seats().size() > 12);
        }
        heat.setSelected(viewState.showsHeat());
    }

    @FXML
    void start() {
        transport.playOrPause();
    }

    @FXML
    void mapIn() {
        paneArea.input(Panel.MAP).zoom(1);
    }

    @FXML
    void mapOut() {
        paneArea.input(Panel.MAP).zoom(-1);
    }

    @FXML
    void timelineIn() {
        paneArea.input(Panel.TIMELINE).zoom(1);
    }

    @FXML
    void timelineOut() {
        paneArea.input(Panel.TIMELINE).zoom(-1);
    }

    @FXML
    void closeSeat() {
        viewState.clearSelection();
    }

    @FXML
    void toggleHeat() {
        viewState.toggleHeat();
    }
}
