package seatrace.ui;

import java.util.List;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import javafx.scene.input.KeyCombination;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;
import seatrace.app.Model;
import seatrace.draw.paint.Box;

/** Takes the window to full screen on the chosen display, and back to where it was. */
final class FullScreen {
    private final Stage stage;
    private final Model model;
    private @Nullable Box before;
    private boolean wasMaximized;

    FullScreen(Stage stage, Model model) {
        this.stage = stage;
        this.model = model;
        // Clickers send Esc.
        stage.setFullScreenExitKeyCombination(KeyCombination.NO_MATCH);
        stage.setFullScreenExitHint("");
    }

    void enter() {
        if (model.viewState.presenting) {
            return;
        }
        before = place();
        wasMaximized = stage.isMaximized();
        int display = model.preferences.display;
        if (display >= 0 && display < Screen.getScreens().size()) {
            stage.setMaximized(false);
            moveTo(box(Screen.getScreens().get(display).getVisualBounds()).inset(40));
        }
        model.viewState.presenting = true;
        stage.setFullScreen(true);
        model.notices.remark("PageDown or → steps. ? lists the keys, and Q leaves.");
    }

    void leave() {
        model.viewState.presenting = false;
        model.viewState.blank = false;
        model.viewState.enlarged = null;
        stage.setFullScreen(false);
        if (before != null && model.preferences.display >= 0) {
            moveTo(before);
            stage.setMaximized(wasMaximized);
        }
    }

    /** Opens the window where it was last time. */
    void show() {
        List<Box> displays = Stream.concat(Stream.of(Screen.getPrimary()), Screen.getScreens().stream())
                .map(screen -> box(screen.getVisualBounds()))
                .toList();
        Box place = model.preferences.placeOn(displays);
        // Some window managers on Linux drop a size that was set before the window showed, so it changes once more
        // after.
        moveTo(place.inset(1));
        stage.show();
        moveTo(place);
        stage.setMaximized(model.preferences.maximized);
    }

    void rememberPlace() {
        model.preferences.maximized = model.viewState.presenting ? wasMaximized : stage.isMaximized();
        if (!model.preferences.maximized) {
            model.preferences.window = model.viewState.presenting ? before : place();
        }
    }

    private Box place() {
        return new Box(stage.getX(), stage.getY(), stage.getWidth(), stage.getHeight());
    }

    private void moveTo(Box box) {
        stage.setX(box.x());
        stage.setY(box.y());
        stage.setWidth(box.width());
        stage.setHeight(box.height());
    }

    private static Box box(Rectangle2D bounds) {
        return new Box(bounds.getMinX(), bounds.getMinY(), bounds.getWidth(), bounds.getHeight());
    }
}
