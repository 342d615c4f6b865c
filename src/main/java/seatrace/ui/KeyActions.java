package seatrace.ui;

import java.util.Set;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;
import seatrace.app.Navigation;
import seatrace.app.Pages;
import seatrace.app.ViewState;
import seatrace.app.path.PathPlayer;
import seatrace.app.play.SharedCursor;
import seatrace.app.store.Preferences;
import seatrace.app.talk.SpeakerModel;
import seatrace.app.tasks.Notices;

/** What each key does. A presentation clicker sends these keys too. */
final class KeyActions {
    /** Every other key is for the race behind the start screen, and brings it forward. */
    private static final Set<KeyCode> ON_START_SCREEN = Set.of(KeyCode.D, KeyCode.Q, KeyCode.ESCAPE, KeyCode.F1);

    private final ViewState viewState;
    private final Preferences preferences;
    private final Notices notices;
    private final Navigation navigation;
    private final Pages pages;
    private final SpeakerModel speaker;
    private final RaceKeys race;
    private final PathPlayer path;

    KeyActions(
            ViewState viewState,
            Preferences preferences,
            Notices notices,
            Navigation navigation,
            Pages pages,
            SpeakerModel speaker,
            PathPlayer path,
            RaceKeys race) {
        this.path = path;
        this.viewState = viewState;
        this.preferences = preferences;
        this.notices = notices;
        this.navigation = navigation;
        this.pages = pages;
        this.speaker = speaker;
        this.race = race;
    }

    /** Consumes the event if the key does something. */
    void pressed(KeyEvent event) {
        if (event.isShortcutDown() || event.isAltDown()) {
            return;
        }
        Runnable choosing = viewState.showsStartScreen() ? null : ChoiceInput.action(path, event.getCode());
        Runnable action = choosing != null ? choosing : anywhere(event.getCode(), event.isShiftDown());
        if (action == null) {
            action = pages.isShown()
                    ? pages.cursor()
                            .map(cursor -> sideBySide(event.getCode(), cursor))
                            .orElse(null)
                    : race.action(event.getCode(), event.isShiftDown());
        }
        if (action != null) {
            event.consume();
            if (!ON_START_SCREEN.contains(event.getCode())) {
                viewState.showStartScreen(false);
            }
            action.run();
        }
    }

    /** These are matched by character, since their keys differ between keyboard layouts. */
    void typed(String character) {
        switch (character) {
            case "?" -> viewState.toggleKeyChart();
            case "." -> viewState.toggleBlank();
            case "[" -> preferences.changeTextSize(-1);
            case "]" -> preferences.changeTextSize(1);
            default -> {}
        }
    }

    /** The keys that also work on a plain slide or a figure. */
    private @Nullable Runnable anywhere(KeyCode code, boolean shift) {
        return switch (code) {
            case PAGE_DOWN, RIGHT, DOWN, SPACE -> unblankOr(navigation::forward);
            case PAGE_UP, LEFT, UP -> unblankOr(navigation::back);
            case R -> this::reset;
            case BACK_SPACE -> navigation::leaveDetour;
            case F -> () -> viewState.spotlight.move(shift ? -1 : 1);

            case B -> viewState.isPresenting() ? viewState::toggleBlank : null;
            case D -> preferences::toggleTheme;
            case U -> () -> speaker.setOpen(!speaker.isOpen());
            case Z -> pages::toggleInvitation;
            case F5 -> viewState::startPresenting;
            case Q -> viewState::stopPresenting;
            case ENTER -> viewState.isPresenting() ? notices::accept : null;
            case ESCAPE -> this::escape;
            default -> null;
        };
    }

    private static @Nullable Runnable sideBySide(KeyCode code, SharedCursor cursor) {
        return switch (code) {
            case HOME -> () -> cursor.seek(0);
            case END -> () -> cursor.seek(Double.MAX_VALUE);
            case P -> cursor::playOrPause;
            default -> null;
        };
    }

    /** The first press brings the picture back, so that no step goes by unseen. */
    private Runnable unblankOr(Runnable action) {
        return viewState.isBlank() ? viewState::toggleBlank : action;
    }

    private void reset() {
        if (!pages.measureAgain()) {
            race.reset();
        }
    }

    private void escape() {
        notices.dismiss();
        viewState.escape();
    }
}
