package seatrace.ui;

import static java.util.Objects.requireNonNull;

import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import seatrace.app.Model;
import seatrace.app.play.Run;
import seatrace.draw.slide.Detail;
import seatrace.draw.slide.Panel;
import seatrace.ui.controls.Views;

/** The small controls that sit on the panes: the start button, the tabs, and zoom. */
final class CornerController {
    private final Model model;
    private @Nullable PaneArea paneArea;

    @FXML
    private HBox opening;

    @FXML
    private ProgressBar progress;

    @FXML
    private Button start;

    @FXML
    private ToggleButton locksTab;

    @FXML
    private ToggleButton storyTab;

    @FXML
    private ToggleButton cardsTab;

    @FXML
    private ToggleButton chartsTab;

    @FXML
    private ToggleButton heat;

    @FXML
    private HBox mapZoom;

    @FXML
    private HBox timelineZoom;

    @FXML
    private HBox closeSeat;

    CornerController(Model model) {
        this.model = model;
    }

    void addTo(PaneArea target) {
        paneArea = target;
        Views.load("corners", this);
        paneArea.addCorner(opening, Panel.CAPTION);
        paneArea.addCorner(mapZoom, Panel.MAP);
        paneArea.addCorner(timelineZoom, Panel.TIMELINE);
        paneArea.addCorner(closeSeat, Panel.SEAT);
    }

    void refresh() {
        Run run = model.player.run();
        Views.show(progress, run.phase() == Run.Phase.PREPARING);
        // An indeterminate bar animates, and so repaints, even while it is hidden.
        progress.setProgress(
                progress.isVisible() && !model.preferences.reducedMotion() ? ProgressBar.INDETERMINATE_PROGRESS : 0);
        Views.show(start, model.transport.canStart() && model.manual.you().isEmpty());
        for (Node button : mapZoom.getChildren()) {
            Views.show(
                    button,
                    run.history.header().showsSeats()
                            && run.history.venue().seats().size() > 12);
        }
        boolean fans = model.followsFans();
        boolean anybody = !fans || run.history.arrivals().size() > 0;
        Views.show(storyTab, fans && anybody);
        Views.show(cardsTab, anybody);
        Views.show(chartsTab, !fans);
        cardsTab.setText(fans ? "Cards" : "Script");
        storyTab.setSelected(model.chosenDetail() == Detail.STORY);
        cardsTab.setSelected(model.chosenDetail() == Detail.CARDS);
        chartsTab.setSelected(model.chosenDetail() == Detail.CHARTS);
        heat.setSelected(model.viewState.showsHeat());
        locksTab.setSelected(model.chosenDetail() == Detail.LOCKS);
    }

    @FXML
    void start() {
        model.transport.playOrPause();
    }

    @FXML
    void showStory() {
        model.viewState.toggleDetail(Detail.STORY);
    }

    @FXML
    void showLocks() {
        model.viewState.toggleDetail(Detail.LOCKS);
    }

    @FXML
    void mapIn() {
        requireNonNull(paneArea).input(Panel.MAP).zoom(1);
    }

    @FXML
    void mapOut() {
        requireNonNull(paneArea).input(Panel.MAP).zoom(-1);
    }

    @FXML
    void timelineIn() {
        requireNonNull(paneArea).input(Panel.TIMELINE).zoom(1);
    }

    @FXML
    void timelineOut() {
        requireNonNull(paneArea).input(Panel.TIMELINE).zoom(-1);
    }

    @FXML
    void closeSeat() {
        model.viewState.clearSelection();
    }

    @FXML
    void showCards() {
        model.viewState.toggleDetail(Detail.CARDS);
    }

    @FXML
    void showCharts() {
        model.viewState.toggleDetail(Detail.CHARTS);
    }

    @FXML
    void toggleHeat() {
        model.viewState.toggleHeat();
    }
}
