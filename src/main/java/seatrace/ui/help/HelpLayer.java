package seatrace.ui.help;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;
import javafx.stage.PopupWindow;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;
import seatrace.app.ViewState;
import seatrace.app.help.HelpModel;
import seatrace.ui.controls.Views;

/** Lies over the whole window, and opens the help on F1 or on a click on a term. */
public final class HelpLayer extends StackPane {
    /** What a presentation clicker sends, besides Esc. */
    private static final Set<KeyCode> CLICKER = Set.of(KeyCode.PAGE_DOWN, KeyCode.PAGE_UP, KeyCode.F5);

    private final HelpModel help;
    private final ViewState viewState;
    private final TermPointer pointer;
    private final HelpController controller;
    private @Nullable Parent sheet;
    private @Nullable Node focusBefore;

    public HelpLayer(HelpModel help, ViewState viewState) {
        this.help = help;
        this.viewState = viewState;
        pointer = new TermPointer(help);
        controller = new HelpController(help);
        setPickOnBounds(false);
        setMinSize(0, 0);
        getChildren().add(pointer);
    }

    /** A window's filters come before those of its scene, where the other shortcuts are. */
    public void listenTo(Window window) {
        window.addEventFilter(KeyEvent.KEY_PRESSED, this::key);
        window.addEventFilter(MouseEvent.MOUSE_MOVED, event -> {
            if (!help.isOpen()) {
                pointer.move(event, viewState.isPresenting());
            }
        });
        window.addEventFilter(MouseEvent.MOUSE_EXITED_TARGET, event -> {
            if (event.getTarget() instanceof Scene) {
                pointer.forget();
            }
        });
        window.addEventFilter(MouseEvent.MOUSE_CLICKED, this::click);
    }

    /** Opens the help, at the term under the pointer if there is one. */
    public void open() {
        Optional<ScreenText.Term> term = pointer.term();
        pointer.forget();
        List<Window> windows = Window.getWindows().stream()
                .filter(window -> window.equals(getScene().getWindow()) || window instanceof PopupWindow)
                .toList();
        help.open(windows.stream()
                .map(window -> ScreenText.of(window.getScene().getRoot()))
                .collect(Collectors.joining("\n")));
        term.ifPresent(found -> help.show(found.topic()));
        windows.stream().filter(PopupWindow.class::isInstance).forEach(Window::hide);
        refresh();
    }

    /** Called every frame. */
    public void refresh() {
        pointer.refresh();
        if (sheet == null && help.isOpen()) {
            sheet = Views.load("help", controller);
            sheet.setVisible(false);
            getChildren().add(sheet);
        }
        if (sheet != null && sheet.isVisible() != help.isOpen()) {
            if (help.isOpen()) {
                focusBefore = getScene().getFocusOwner();
            } else {
                requireNonNullElse(focusBefore, getScene().getRoot()).requestFocus();
            }
            sheet.setVisible(help.isOpen());
        }
        if (help.isOpen()) {
            controller.refresh();
        }
    }

    private void key(KeyEvent event) {
        if (help.isOpen() && viewState.isPresenting() && CLICKER.contains(event.getCode())) {
            // As on a blank screen, the first press brings the picture back, so that no step goes by unseen.
            event.consume();
            help.close();
            refresh();
        } else if (help.isOpen()) {
            controller.key(event);
            refresh();
        } else if (event.getCode() == KeyCode.F1) {
            event.consume();
            open();
        } else {
            pointer.forget();
        }
    }

    /** Some clickers send mouse clicks, so no click opens the help during a talk. */
    private void click(MouseEvent event) {
        if (help.isOpen()
                || viewState.isPresenting()
                || event.getButton() != MouseButton.PRIMARY
                || !event.isStillSincePress()) {
            return;
        }
        pointer.move(event, true);
        if (pointer.isClickFree() && pointer.term().isPresent()) {
            event.consume();
            open();
        }
    }
}
