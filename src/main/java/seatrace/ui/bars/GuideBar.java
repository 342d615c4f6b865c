package seatrace.ui.bars;

import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import seatrace.app.play.NextMove;
import seatrace.app.tasks.Notices;
import seatrace.ui.controls.Views;

/** The line under the caption. It says what to do next, with its button if it has one. A notice takes the words' place. */
public final class GuideBar extends HBox {
    private final Label words = new Label();
    private final StackPane noticePlace = new StackPane();
    private final Button offer = new Button();
    private final Node asides;

    /** {@code asides} stand at the end of the line while a race is showing. */
    public GuideBar(Node asides) {
        this.asides = asides;
        getStyleClass().add("guide-bar");
        Region pointer = new Region();
        pointer.getStyleClass().add("pointer");
        words.setId("guide");
        words.setGraphic(pointer);
        offer.setId("offer");
        offer.setMnemonicParsing(false);
        offer.setMinWidth(USE_PREF_SIZE);
        offer.getStyleClass().addAll("chip", "go");
        Region gap = new Region();
        gap.getStyleClass().add("strut");
        setHgrow(gap, Priority.ALWAYS);
        getChildren().addAll(words, noticePlace, offer, gap, asides);
    }

    public StackPane noticePlace() {
        return noticePlace;
    }

    public void refresh(NextMove next, boolean inRace) {
        boolean hasNotice = noticePlace.getChildren().stream().anyMatch(Node::isVisible);
        Views.show(noticePlace, hasNotice);
        Views.show(words, !hasNotice);
        Views.show(asides, inRace);
        Views.say(words, next.words());
        Notices.Offer offered = next.offer();
        Views.show(offer, offered != null);
        offer.setText(offered == null ? "" : offered.label());
        offer.setOnAction(offered == null ? null : event -> offered.action().run());
    }
}
