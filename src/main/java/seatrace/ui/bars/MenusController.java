package seatrace.ui.bars;

import java.util.ArrayList;
import java.util.List;
import javafx.fxml.FXML;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.stage.Screen;
import seatrace.app.Model;
import seatrace.app.play.Run;
import seatrace.draw.paint.Theme;
import seatrace.export.Size;
import seatrace.trace.Header;
import seatrace.ui.controls.FileActions;
import seatrace.ui.controls.Popup;
import seatrace.ui.controls.Views;
import seatrace.ui.popups.AboutController;
import seatrace.ui.popups.ServersController;
import seatrace.ui.talk.TalkActions;

/** The File and View menus. */
public final class MenusController {
    private final Model model;
    private final FileActions files;
    private final TalkActions talks;

    @FXML
    private MenuButton file;

    @FXML
    private MenuItem copyPicture;

    @FXML
    private MenuItem saveRecording;

    @FXML
    private MenuItem copyPsql;

    @FXML
    private MenuItem servers;

    @FXML
    private CheckMenuItem dark;

    @FXML
    private CheckMenuItem reducedMotion;

    @FXML
    private Menu displays;

    @FXML
    private CheckMenuItem speakerView;

    @FXML
    private Menu recent;

    @FXML
    private Menu shipped;

    @FXML
    private MenuItem copyLesson;

    public MenusController(Model model, FileActions files, TalkActions talks) {
        this.model = model;
        this.files = files;
        this.talks = talks;
    }

    @FXML
    void initialize() {
        Popup connection = new Popup(
                file,
                popup -> Views.load(
                        "servers", new ServersController(model.player, model.tasks, model.preferences, popup::hide)));
        servers.setOnAction(event -> connection.toggle());
        shipped.getItems().setAll(talks.shippedItems());
    }

    public void refresh() {
        Run run = model.player.run();
        Header header = run.history.header();
        boolean replay = run.phase() == Run.Phase.REPLAY;
        boolean inRace = !model.viewState.showsStartScreen();
        boolean onPage = model.talks.showsPage();
        copyLesson.setDisable(!inRace || !model.lessonFiles.canCopy());
        copyPsql.setText(
                "Copy the " + (header.database().engine().startsWith("MySQL") ? "mysql" : "psql") + " command");
        copyPsql.setDisable(!inRace || !run.isLive());
        copyPicture.setDisable(!inRace || onPage);
        saveRecording.setDisable(!inRace || onPage || (run.race == null && !replay));
        dark.setSelected(model.preferences.theme() == Theme.DARK);
        reducedMotion.setSelected(model.preferences.reducedMotion());
        speakerView.setSelected(model.speaker.isOpen());
    }

    @FXML
    void listRecent() {
        recent.getItems().setAll(talks.recentItems());
        recent.setDisable(recent.getItems().isEmpty());
    }

    @FXML
    void about() {
        new Popup(file, popup -> Views.load("about", new AboutController(model.tasks))).toggle();
    }

    @FXML
    void newTalk() {
        talks.create();
    }

    @FXML
    void copyLesson() {
        talks.copyLesson();
    }

    @FXML
    void open() {
        files.open();
    }

    @FXML
    void saveRecording() {
        files.saveRecording();
    }

    @FXML
    void copyPicture() {
        files.copyPicture(model.viewState.enlarged(), Size.FULL_HD, false);
    }

    @FXML
    void connectProgram() {
        if (model.viewState.showsStartScreen()) {
            model.programs.connectToTickets();
        } else {
            model.programs.connect();
        }
    }

    @FXML
    void copyPsql() {
        files.copyPsql();
    }

    @FXML
    void toggleTheme() {
        model.preferences.toggleTheme();
    }

    @FXML
    void toggleReducedMotion() {
        model.preferences.toggleReducedMotion();
    }

    @FXML
    void largerText() {
        model.preferences.changeTextSize(1);
    }

    @FXML
    void smallerText() {
        model.preferences.changeTextSize(-1);
    }

    @FXML
    void listDisplays() {
        List<MenuItem> items = new ArrayList<>();
        List<Screen> screens = Screen.getScreens();
        for (int i = -1; i < screens.size(); i++) {
            int index = i;
            RadioMenuItem item = new RadioMenuItem(
                    i < 0
                            ? "The display that the window is on"
                            : "Display " + (i + 1) + ", "
                                    + (int) screens.get(i).getBounds().getWidth() + " × "
                                    + (int) screens.get(i).getBounds().getHeight());
            item.setSelected(
                    index == (model.preferences.display() < screens.size() ? model.preferences.display() : -1));
            item.setOnAction(event -> model.preferences.setDisplay(index));
            items.add(item);
        }
        displays.getItems().setAll(items);
    }

    @FXML
    void toggleSpeakerView() {
        model.speaker.setOpen(!model.speaker.isOpen());
    }

    @FXML
    void toggleKeys() {
        model.viewState.toggleKeyChart();
    }
}
