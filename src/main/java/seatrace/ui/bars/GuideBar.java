package seatrace.ui.bars;

import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import seatrace.app.play.NextMove;
import seatrace.app.tasks.Notices;

/** The line that says what to do next, with its button if it has one. */
public final class GuideBar extends HBox {
    private final Label words = new Label();
    private final Button offer = new Button();

    public GuideBar() {
        getStyleClass().add("guide-bar");
        Region pointer = new Region();
        pointer.getStyleClass().add("pointer");
        words.setId("guide");
        words.setGraphic(pointer);
        offer.setId("offer");
        offer.setMnemonicParsing(false);
        offer.setMinWidth(USE_PREF_SIZE);
        offer.getStyleClass().addAll("chip", "go");
        getChildren().addAll(words, offer);
    }

    public void refresh(NextMove next) {
        Notices.Offer offered = next.offer();
        words.setText(next.words());
        // It stays in the layout, so that the bar keeps its height.
        offer.setVisible(offered != null);
        offer.setText(offered == null ? "" : offered.label());
        offer.setOnAction(offered == null ? null : event -> offered.action().run());
    }
}
