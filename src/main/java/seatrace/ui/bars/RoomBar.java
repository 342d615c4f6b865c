package seatrace.ui.bars;

import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import seatrace.app.Model;
import seatrace.ui.controls.Views;

/** What stands under the picture while presenting. It takes room of its own, so that it covers nothing. */
public final class RoomBar extends VBox {
    private final Model model;
    private final Label words = new Label();
    private final ProgressBar busy = new ProgressBar(0);
    private final StackPane noticePlace = new StackPane();

    public RoomBar(Model model) {
        this.model = model;
        getStyleClass().add("room-bar");
        words.setId("room-line");
        words.setWrapText(true);
        words.setMinHeight(USE_PREF_SIZE);
        words.setMaxWidth(Double.MAX_VALUE);
        busy.setId("busy");
        busy.setMaxWidth(Double.MAX_VALUE);
        getChildren().addAll(noticePlace, words, busy);
    }

    public StackPane noticePlace() {
        return noticePlace;
    }

    public void refresh() {
        words.setText(model.roomLine.words());
        Views.show(words, !words.getText().isEmpty());
        busy.setVisible(isVisible() && model.roomLine.isBusy());
        // An indeterminate bar animates, and so repaints, even while it is hidden.
        busy.setProgress(
                busy.isVisible() && !model.preferences.reducedMotion() ? ProgressBar.INDETERMINATE_PROGRESS : 1);
    }
}
