package seatrace.ui;

import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.GridPane;
import org.jspecify.annotations.Nullable;
import seatrace.app.Model;
import seatrace.app.Tool;
import seatrace.app.ViewState;
import seatrace.app.play.Run;
import seatrace.draw.slide.Panel;
import seatrace.io.Platform;
import seatrace.scenario.Lesson;
import seatrace.trace.Header;
import seatrace.trace.history.Highlight;
import seatrace.ui.bars.StepButtons;
import seatrace.ui.canvas.PageView;
import seatrace.ui.canvas.PaneView;
import seatrace.ui.controls.SqlArea;

/** The keyboard shortcuts. A presentation clicker sends these keys too. */
final class KeyBindings {
    private static final Map<KeyCode, Panel> ENLARGING = Map.of(
            KeyCode.M,
            Panel.MAP,
            KeyCode.Y,
            Panel.STORY,
            KeyCode.E,
            Panel.ORDER,
            KeyCode.G,
            Panel.GRAPH,
            KeyCode.L,
            Panel.LOCKS,
            KeyCode.T,
            Panel.TIMELINE,
            KeyCode.C,
            Panel.CARDS,
            KeyCode.S,
            Panel.CHARTS,
            KeyCode.V,
            Panel.VERDICT);

    /** Every other key is for the race behind the start screen, and brings it forward. */
    private static final Set<KeyCode> ON_START_SCREEN =
            Set.of(KeyCode.B, KeyCode.D, KeyCode.Q, KeyCode.ESCAPE, KeyCode.F1);

    private final Model model;
    private final ViewState viewState;

    private KeyBindings(Model model) {
        this.model = model;
        viewState = model.viewState;
    }

    /** In the speaker view, as while presenting, no control takes a key. */
    static void attach(Scene scene, Model model, boolean speakerView) {
        KeyBindings bindings = new KeyBindings(model);
        BooleanSupplier allKeys = () -> speakerView || (model.viewState.isPresenting() && !model.help.isOpen());
        // A filter comes before the control that has the focus, and a handler gets what that control leaves.
        scene.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            boolean pageKey = event.getCode() == KeyCode.PAGE_DOWN || event.getCode() == KeyCode.PAGE_UP;
            if (allKeys.getAsBoolean() && !event.isShortcutDown() && !event.isAltDown()) {
                bindings.pressed(event);
                event.consume();
            } else if (event.getCode() == KeyCode.F5
                    || (!isTyping(event)
                            && (model.viewState.isBlank() || model.viewState.enlarged() != null || pageKey))) {
                bindings.pressed(event);
            }
        });
        scene.addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            boolean onPicture = event.getTarget() instanceof PaneView || event.getTarget() instanceof PageView;
            if (!isTyping(event)
                    && (onPicture || !(event.getCode().isArrowKey() || event.getCode() == KeyCode.SPACE))) {
                bindings.pressed(event);
            }
        });
        // Matched by character, since their keys differ between keyboard layouts.
        scene.addEventFilter(KeyEvent.KEY_TYPED, event -> {
            if (allKeys.getAsBoolean()) {
                event.consume();
            }
            switch (isTyping(event) && !allKeys.getAsBoolean() ? "" : event.getCharacter()) {
                case "?" -> model.viewState.toggleKeyChart();
                case "." -> model.viewState.toggleBlank();
                case "[" -> model.preferences.changeTextSize(-1);
                case "]" -> model.preferences.changeTextSize(1);
                default -> {}
            }
        });
    }

    private static List<List<String>> lines(Header header) {
        return Stream.of(
                        List.of("PageDown  →  ↓  Space", "Next step; after the last, the next variant, lesson or part"),
                        List.of("PageUp  ←  ↑", "Back one step"),
                        List.of("P", "Play or pause"),
                        List.of("J", "Jump to the next " + highlights(header)),
                        List.of("Home  End", "First step, last step"),
                        List.of("1 to 9", "That variant"),
                        List.of("H", "Continue from here, by hand"),
                        List.of("K", "Move the scenario's clock on one minute"),
                        List.of("A  O  N", "Step the first, second or third fan; with Shift, that fan walks away"),
                        List.of("R   I", "Reset; a hint, in a presented challenge"),
                        List.of("U   Z", "The speaker view; the code from which the room joins"),
                        List.of(
                                "M G L T C S V",
                                "Enlarge the " + (header.showsSeats() ? "map" : "tables")
                                        + ", graph, locks, timeline, cards, charts or verdict; again to go back"),
                        List.of("Y  E", "Enlarge the story, or who must come first"),
                        List.of("X", "The fans' cards in place of the story, and back"),
                        List.of("W", header.showsSeats() ? "Heat: where the waits and retries are" : ""),
                        List.of(".  B", "Blank the screen"),
                        List.of("D   [  ]", "Dark or light; smaller and larger text"),
                        List.of("F5   Q", "Present; stop presenting. While presenting, F5 and Esc change nothing"),
                        List.of(
                                "Arrows  Enter  +  −",
                                "In the window, on a pane with the focus: select or pan, "
                                        + (header.showsSeats() ? "buy, zoom" : "zoom")),
                        List.of(
                                Platform.CURRENT.shortcutKey() + "+O  +S  +Shift+C",
                                "Open a file; save the recording; copy the picture"),
                        List.of("F1   ?", "Help, at the term under the pointer; show or hide this list"))
                .filter(line -> !line.get(1).isEmpty())
                .toList();
    }

    private static String highlights(Header header) {
        return header.sellsTickets() ? "wait, deadlock, expiry or double sale" : "wait, deadlock or expiry";
    }

    static Node chart(Header header) {
        GridPane grid = new GridPane();
        grid.getStyleClass().add("key-chart");
        for (List<String> line : lines(header)) {
            Label key = new Label(line.get(0));
            key.getStyleClass().add("key");
            grid.addRow(grid.getRowCount(), key, new Label(line.get(1)));
        }
        return grid;
    }

    private void pressed(KeyEvent event) {
        if (event.isShortcutDown() || event.isAltDown()) {
            return;
        }
        Runnable action = anywhere(event.getCode());
        if (action == null && !model.showsPage()) {
            int fan = StepButtons.KEYS.indexOf(event.getCode());
            action = fan >= 0 ? () -> stepFan(fan, event.isShiftDown()) : inRace(event.getCode());
        }
        if (action != null) {
            event.consume();
            if (!ON_START_SCREEN.contains(event.getCode())) {
                viewState.showStartScreen(false);
            }
            action.run();
        }
    }

    private static boolean isTyping(KeyEvent event) {
        return event.getTarget() instanceof TextInputControl || event.getTarget() instanceof SqlArea;
    }

    /** Steps one of the first three fans, or makes it walk away, while the race is played by hand. */
    private void stepFan(int index, boolean leave) {
        List<String> names = model.manual.names();
        boolean byHand = model.player.run().phase() == Run.Phase.BY_HAND
                || !model.manual.you().isEmpty();
        if (index >= names.size() || !byHand) {
            return;
        }
        if (leave) {
            model.manual.become(names.get(index));
            model.manual.walkAway();
        } else {
            model.manual.step(names.get(index));
        }
    }

    /** The keys that also work on a plain slide or a figure. */
    private @Nullable Runnable anywhere(KeyCode code) {
        return switch (code) {
            case PAGE_DOWN, RIGHT, DOWN, SPACE -> unblankOr(model::forward);
            case PAGE_UP, LEFT, UP -> unblankOr(model::back);
            case R -> model.talks.showsPage() ? model.talks::measureAgain : model.transport::reset;
            case B -> () -> viewState.toggleBlank();
            case D -> model.preferences::toggleTheme;
            case U -> () -> model.speaker.setOpen(!model.speaker.isOpen());
            case Z -> () -> model.room.setInviting(!model.room.isInviting());
            case F5 -> viewState::startPresenting;
            case Q -> viewState::stopPresenting;
            case ENTER -> viewState.isPresenting() ? model.notices::accept : null;
            case ESCAPE -> this::escape;
            default -> null;
        };
    }

    private @Nullable Runnable inRace(KeyCode code) {
        if (ENLARGING.containsKey(code)) {
            return () -> viewState.toggleEnlarged(ENLARGING.get(code));
        }
        if (code.isDigitKey()) {
            return () -> variant(code.getName().charAt(code.getName().length() - 1) - '1');
        }
        return switch (code) {
            case HOME -> () -> model.player.run().playhead.seek(0);
            case END -> () -> model.player.run().playhead.seek(Long.MAX_VALUE);
            case P -> viewState.tool() == Tool.COMPARE ? model.compare::playOrPause : model.transport::playOrPause;
            case X -> model::swapStoryAndCards;
            case W -> () -> viewState.toggleHeat();
            case J ->
                () -> model.transport.jump(
                        EnumSet.allOf(Highlight.Kind.class),
                        highlights(model.player.run().history.header()));
            case H -> model::continueHere;
            case K -> () -> model.manual.moveClock(Duration.ofMinutes(1));
            case I -> viewState.isPresenting() && model.judge.challenge().isPresent() ? model.judge::revealHint : null;
            default -> null;
        };
    }

    /** The first press brings the picture back, so that no step goes by unseen. */
    private Runnable unblankOr(Runnable action) {
        return viewState.isBlank() ? viewState::toggleBlank : action;
    }

    private void variant(int index) {
        Lesson lesson = model.player.lesson();
        if (index >= 0
                && index < lesson.variants().size()
                && (!model.player.isRecording() || model.player.variant().isPresent())) {
            model.player.open(lesson, lesson.variants().get(index));
        }
    }

    private void escape() {
        model.notices.dismiss();
        viewState.escape();
    }
}
