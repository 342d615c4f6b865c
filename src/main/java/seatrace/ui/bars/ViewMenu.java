package seatrace.ui.bars;

import java.util.List;
import javafx.geometry.Rectangle2D;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.stage.Screen;
import seatrace.app.store.Preferences;
import seatrace.app.talk.SpeakerModel;
import seatrace.draw.paint.Theme;
import seatrace.ui.controls.Views;

/** The theme, motion, text size and displays. */
public final class ViewMenu extends Menu {
    private final Preferences preferences;
    private final SpeakerModel speaker;
    private final CheckMenuItem dark = new CheckMenuItem("Dark theme");
    private final CheckMenuItem reducedMotion = new CheckMenuItem("Reduced motion");
    private final CheckMenuItem speakerView = new CheckMenuItem("Speaker view");
    private final Menu displays = new Menu("Present on");

    public ViewMenu(Preferences preferences, SpeakerModel speaker) {
        super("View");
        this.preferences = preferences;
        this.speaker = speaker;
        dark.setOnAction(event -> preferences.toggleTheme());
        reducedMotion.setOnAction(event -> preferences.toggleReducedMotion());
        speakerView.setOnAction(event -> speaker.setOpen(!speaker.isOpen()));
        getItems()
                .addAll(
                        dark,
                        reducedMotion,
                        Views.item("Larger text", () -> preferences.changeTextSize(1)),
                        Views.item("Smaller text", () -> preferences.changeTextSize(-1)),
                        new SeparatorMenuItem(),
                        displays,
                        speakerView);
    }

    /** Brings the ticks and the displays up to date, before the menu opens. */
    void list() {
        dark.setSelected(preferences.theme() == Theme.DARK);
        reducedMotion.setSelected(preferences.reducedMotion());
        speakerView.setSelected(speaker.isOpen());
        List<Screen> screens = Screen.getScreens();
        int chosen = preferences.display() < screens.size() ? preferences.display() : -1;
        displays.getItems().setAll(List.of(display("The display that the window is on", -1, chosen)));
        for (int i = 0; i < screens.size(); i++) {
            Rectangle2D bounds = screens.get(i).getBounds();
            String name = "Display " + (i + 1) + ", " + (int) bounds.getWidth() + " × " + (int) bounds.getHeight();
            displays.getItems().add(display(name, i, chosen));
        }
    }

    private RadioMenuItem display(String name, int index, int chosen) {
        RadioMenuItem item = new RadioMenuItem(name);
        item.setSelected(index == chosen);
        item.setOnAction(event -> preferences.setDisplay(index));
        return item;
    }
}
