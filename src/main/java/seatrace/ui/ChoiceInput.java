package seatrace.ui;

import java.util.Optional;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import seatrace.app.path.PathPlayer;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.slide.Panel;
import seatrace.ui.canvas.PaneView;

/** How a learner answers a path's question, by a click on a choice or by its key, and the ring around the one chosen. */
final class ChoiceInput {
    private final PathPlayer path;
    private final PaneView pane;
    private final Region ring = new Region();

    ChoiceInput(PathPlayer path, PaneArea area) {
        this.path = path;
        ring.getStyleClass().add("chosen");
        ring.setMouseTransparent(true);
        ring.setManaged(false);
        pane = area.overlay(ring, Panel.CHOICES);
        pane.addEventHandler(
                MouseEvent.MOUSE_CLICKED,
                event -> pane.spotAt(event.getX(), event.getY()).ifPresent(spot -> {
                    if (spot.target() instanceof HitTarget.OnChoice choice) {
                        path.choose(choice.index());
                    }
                }));
    }

    /** While choices are on show, their letters and numbers do nothing else. */
    static @Nullable Runnable action(PathPlayer path, KeyCode code) {
        String name = code.getName();
        int index = code.isLetterKey()
                ? name.charAt(0) - 'A'
                : code.isDigitKey() ? name.charAt(name.length() - 1) - '1' : -1;
        return index >= 0
                        && index
                                < path.question()
                                        .map(question -> question.choices().size())
                                        .orElse(0)
                ? () -> path.choose(index)
                : null;
    }

    boolean isAwaited() {
        return path.awaitsChoice();
    }

    /** Called every frame, after the panes have been painted. */
    void refresh() {
        Optional<Box> tile = path.question()
                .flatMap(question -> path.choice().map(question.choices()::indexOf))
                .flatMap(index -> pane.spots()
                        .filter(spot -> spot.target().equals(new HitTarget.OnChoice(index)))
                        .findFirst())
                .map(HitTarget.Spot::box);
        ring.setVisible(tile.isPresent() && pane.isVisible());
        tile.ifPresent(box -> ring.resizeRelocate(
                pane.getLayoutX() + box.x(), pane.getLayoutY() + box.y(), box.width(), box.height()));
    }
}
