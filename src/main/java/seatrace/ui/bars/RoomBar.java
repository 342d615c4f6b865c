package seatrace.ui.bars;

import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.VBox;
import seatrace.app.RoomLine;
import seatrace.app.store.Preferences;
import seatrace.ui.controls.Views;

/** What stands under the picture while presenting. It takes room of its own, so that it covers nothing. */
public final class RoomBar extends VBox {
    private final RoomLine roomLine;
    private final Preferences preferences;
    private final Label words = new Label();
    private final ProgressBar busy = new ProgressBar(0);

    public RoomBar(RoomLine roomLine, Preferences preferences) {
        this.roomLine = roomLine;
        this.preferences = preferences;
        getStyleClass().add("room-bar");
        words.setId("room-line");
        words.setWrapText(true);
        words.setMinHeight(USE_PREF_SIZE);
        words.setMaxWidth(Double.MAX_VALUE);
        busy.setId("busy");
        busy.setMaxWidth(Double.MAX_VALUE);
        getChildren().addAll(words, busy);
    }

    public void refresh() {
        Views.say(words, roomLine.words());
        Views.show(words, !words.getText().isEmpty());
        busy.setVisible(isVisible() && roomLine.isBusy());
        // An indeterminate bar animates, and so repaints, even while it is hidden.
        busy.setProgress(busy.isVisible() && !preferences.reducedMotion() ? ProgressBar.INDETERMINATE_PROGRESS : 1);
    }
}
