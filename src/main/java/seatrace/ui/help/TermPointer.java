package seatrace.ui.help;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import seatrace.app.help.HelpModel;
import seatrace.ui.canvas.Surface;
import seatrace.ui.controls.SqlArea;

/** Underlines the term that the pointer is on and, if it rests there, says what the term means. It never takes the mouse. */
final class TermPointer extends Pane {
    private static final double REST_MILLIS = 450;

    private final HelpModel help;
    private final Region underline = new Region();
    private final Label meaning = new Label();
    private final Label way = new Label();
    private final VBox card = new VBox(meaning, way);
    private final PauseTransition rest = new PauseTransition(javafx.util.Duration.millis(REST_MILLIS));
    private @Nullable MouseEvent pointer;
    private ScreenText.@Nullable Term marked;

    TermPointer(HelpModel help) {
        this.help = help;
        setMouseTransparent(true);
        underline.getStyleClass().add("term-underline");
        card.getStyleClass().add("term-card");
        meaning.setId("termMeaning");
        meaning.setWrapText(true);
        way.getStyleClass().add("muted");
        getChildren().addAll(underline, card);
        underline.setVisible(false);
        card.setVisible(false);
        rest.setOnFinished(event -> showCard());
    }

    /** Follows the mouse. With {@code quietly}, nothing is drawn. */
    void move(MouseEvent event, boolean quietly) {
        pointer = event;
        mark(quietly ? null : term().orElse(null));
    }

    /** Until the mouse next moves, it points at nothing. */
    void forget() {
        pointer = null;
        mark(null);
    }

    /** The picture may change under a pointer that stays where it is. */
    void refresh() {
        if (marked != null && !term().equals(Optional.of(marked))) {
            mark(null);
        }
    }

    Optional<ScreenText.Term> term() {
        MouseEvent at = pointer;
        Node node = at == null ? null : at.getPickResult().getIntersectedNode();
        return at == null || node == null || node.getScene() == null
                ? Optional.empty()
                : help.manual()
                        .flatMap(manual -> ScreenText.termAt(
                                node, new Point2D(at.getSceneX(), at.getSceneY()), manual.glossary()));
    }

    /** Whether a plain click here would do nothing else: it is on no seat, fan or control. */
    boolean isClickFree() {
        MouseEvent at = pointer;
        Node picked = at == null ? null : at.getPickResult().getIntersectedNode();
        if (at != null && picked instanceof Surface surface) {
            Point2D point = surface.sceneToLocal(at.getSceneX(), at.getSceneY());
            return surface.spotAt(point.getX(), point.getY()).isEmpty();
        }
        return Stream.iterate(picked, Objects::nonNull, Node::getParent)
                .noneMatch(node -> (node instanceof Control && !(node instanceof Label))
                        || node instanceof SqlArea
                        || node.getOnMouseClicked() != null);
    }

    private void mark(ScreenText.@Nullable Term term) {
        if (Objects.equals(term, marked)) {
            return;
        }
        marked = term;
        rest.stop();
        card.setVisible(false);
        underline.setVisible(term != null);
        if (term != null) {
            underline.setPrefSize(term.box().width(), 2);
            underline.relocate(term.box().x(), term.box().bottom() - 2);
            rest.playFromStart();
        }
    }

    private void showCard() {
        ScreenText.Term term = marked;
        if (term == null) {
            return;
        }
        meaning.setText(term.topic().title() + ": " + term.topic().summary());
        way.setText(isClickFree() ? "Click or press F1 for more" : "Press F1 for more");
        card.setVisible(true);
        card.applyCss();
        card.autosize();
        double below = term.box().bottom() + 8;
        card.relocate(
                Math.max(0, Math.min(term.box().x(), getWidth() - card.getWidth() - 8)),
                below + card.getHeight() < getHeight() ? below : term.box().y() - card.getHeight() - 8);
    }
}
