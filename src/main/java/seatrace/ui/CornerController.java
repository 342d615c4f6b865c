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
import seatrace.draw.slide.Panel;
import seatrace.ui.controls.Views;

/** The small controls that sit on the panes: the start button, the lock table's tab, and zoom. */
final class CornerController {
    private final Model model;
    private @Nullable PaneArea board;

    @FXML
    private HBox opening;

    @FXML
    private ProgressBar progress;

    @FXML
    private Button start;

    @FXML
    private HBox tabs;

    @FXML
    private ToggleButton graphTab;

    @FXML
    private ToggleButton locksTab;

    @FXML
    private HBox lowerTabs;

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
        board = target;
        Views.load("corners", this);
        board.addCorner(opening, Panel.CAPTION);
        board.addCorner(tabs, Panel.GRAPH, Panel.LOCKS);
        board.addCorner(lowerTabs, Panel.CARDS, Panel.CHARTS);
        board.addCorner(mapZoom, Panel.MAP);
        board.addCorner(timelineZoom, Panel.TIMELINE);
        board.addCorner(closeSeat, Panel.SEAT);
    }

    void refresh() {
        Run take = model.session.take();
        Views.show(progress, take.phase == Run.Phase.PREPARING);
        // An indeterminate bar animates, and so repaints, even while it is hidden.
        progress.setProgress(
                progress.isVisible() && !model.preferences.reducedMotion ? ProgressBar.INDETERMINATE_PROGRESS : 0);
        Views.show(start, model.transport.canStart());
        for (Node button : mapZoom.getChildren()) {
            Views.show(
                    button,
                    take.history.header().show().contains("seats")
                            && take.history.venue().seats().size() > 12);
        }
        boolean crowd = take.history.header().crowd() > 0
                && take.history.last().namedFans().isEmpty()
                && model.focus.fan.isEmpty()
                && model.hand.you().isEmpty();
        lowerTabs.getChildren().forEach(tab -> Views.show(tab, crowd));
        cardsTab.setSelected(model.lowerPane() == Panel.CARDS);
        chartsTab.setSelected(model.lowerPane() == Panel.CHARTS);
        heat.setSelected(model.focus.heat);
        graphTab.setSelected(!model.focus.lockTable);
        locksTab.setSelected(model.focus.lockTable);
    }

    @FXML
    void start() {
        model.transport.playOrPause();
    }

    @FXML
    void showGraph() {
        model.focus.lockTable = false;
    }

    @FXML
    void showLocks() {
        model.focus.lockTable = true;
    }

    @FXML
    void mapIn() {
        requireNonNull(board).input(Panel.MAP).zoom(1);
    }

    @FXML
    void mapOut() {
        requireNonNull(board).input(Panel.MAP).zoom(-1);
    }

    @FXML
    void timelineIn() {
        requireNonNull(board).input(Panel.TIMELINE).zoom(1);
    }

    @FXML
    void timelineOut() {
        requireNonNull(board).input(Panel.TIMELINE).zoom(-1);
    }

    @FXML
    void closeSeat() {
        model.focus.clearSelection();
    }

    @FXML
    void showCards() {
        model.focus.lower = Panel.CARDS;
    }

    @FXML
    void showCharts() {
        model.focus.lower = Panel.CHARTS;
    }

    @FXML
    void toggleHeat() {
        model.focus.heat = !model.focus.heat;
    }
}
