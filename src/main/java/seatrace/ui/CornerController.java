package seatrace.ui;

import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import seatrace.draw.Panel;

/** The small controls that sit on the panes: the start button, the lock table's tab, and zoom. */
final class CornerController {
    private final Model model;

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
    private HBox mapZoom;

    @FXML
    private HBox timelineZoom;

    @FXML
    private HBox closeSeat;

    CornerController(Model model) {
        this.model = model;
    }

    void addTo(Board board) {
        Views.load("corners", this);
        board.addCorner(opening, Panel.CAPTION);
        board.addCorner(tabs, Panel.GRAPH, Panel.LOCKS);
        board.addCorner(mapZoom, Panel.MAP);
        board.addCorner(timelineZoom, Panel.TIMELINE);
        board.addCorner(closeSeat, Panel.SEAT);
    }

    void refresh() {
        Take take = model.session.take();
        Views.show(progress, take.phase == Take.Phase.PREPARING);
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
        PaneInput.zoom(model.focus, Panel.MAP, 1.5, 0, 0);
    }

    @FXML
    void mapOut() {
        PaneInput.zoom(model.focus, Panel.MAP, 1 / 1.5, 0, 0);
    }

    @FXML
    void timelineIn() {
        PaneInput.zoom(model.focus, Panel.TIMELINE, 2, 0, 0);
    }

    @FXML
    void timelineOut() {
        PaneInput.zoom(model.focus, Panel.TIMELINE, 0.5, 0, 0);
    }

    @FXML
    void closeSeat() {
        model.focus.clearSelection();
    }
}
