package seatrace.ui;

import java.util.function.BooleanSupplier;
import javafx.scene.Scene;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.stage.PopupWindow;
import javafx.stage.Window;
import seatrace.app.ViewState;
import seatrace.ui.canvas.PageView;
import seatrace.ui.canvas.PaneView;
import seatrace.ui.controls.SqlArea;
import seatrace.ui.controls.Views;

/** Decides whether a key goes to the control that has the focus, or is a shortcut. */
final class KeyBindings {
    private KeyBindings() {}

    /** While {@code allKeys} is true, no control takes a key. */
    static void attach(Scene scene, KeyActions actions, ViewState viewState, BooleanSupplier allKeys) {
        // A filter comes before the control that has the focus, and a handler gets what that control leaves.
        scene.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (allKeys.getAsBoolean() && !event.isShortcutDown() && !event.isAltDown()) {
                actions.pressed(event);
                event.consume();
            } else if (comesBeforeControls(event, viewState)) {
                actions.pressed(event);
            }
        });
        scene.addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            boolean onPicture = event.getTarget() instanceof PaneView || event.getTarget() instanceof PageView;
            if (!isTyping(event)
                    && (onPicture || !(event.getCode().isArrowKey() || event.getCode() == KeyCode.SPACE))) {
                actions.pressed(event);
            }
        });
        scene.addEventFilter(KeyEvent.KEY_TYPED, event -> {
            if (allKeys.getAsBoolean()) {
                event.consume();
            }
            if (allKeys.getAsBoolean() || !isTyping(event)) {
                actions.typed(event.getCharacter());
            }
        });
    }

    private static boolean comesBeforeControls(KeyEvent event, ViewState viewState) {
        KeyCode code = event.getCode();
        if (isTyping(event)) {
            return code == KeyCode.F5;
        }
        return code == KeyCode.F5
                || code == KeyCode.PAGE_DOWN
                || code == KeyCode.PAGE_UP
                || viewState.isBlank()
                || (viewState.enlarged() != null && !isMenuOpen())
                || (code.isArrowKey() && !viewState.showsStartScreen() && isOnBarButton(event) && !isMenuOpen());
    }

    /** A button has no use for the arrows, and keeps the focus after a click. */
    private static boolean isOnBarButton(KeyEvent event) {
        return event.getTarget() instanceof ButtonBase button
                && Views.isWithin(button, "top-bar", "foot", "corner", "opening");
    }

    private static boolean isMenuOpen() {
        return Window.getWindows().stream()
                .anyMatch(window -> window instanceof PopupWindow && !(window instanceof Tooltip));
    }

    private static boolean isTyping(KeyEvent event) {
        return event.getTarget() instanceof TextInputControl || event.getTarget() instanceof SqlArea;
    }
}
