package seatrace.ui;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import seatrace.app.Model;
import seatrace.app.play.Run;
import seatrace.draw.slide.Stamp;
import seatrace.scenario.files.Library;
import seatrace.trace.Header;
import seatrace.ui.bars.MenusController;
import seatrace.ui.bars.NoticeBar;
import seatrace.ui.bars.RoomBar;
import seatrace.ui.controls.FileActions;
import seatrace.ui.controls.FilePicker;
import seatrace.ui.controls.Popup;
import seatrace.ui.controls.Views;
import seatrace.ui.help.HelpLayer;
import seatrace.ui.popups.CrowdController;
import seatrace.ui.popups.ExportController;
import seatrace.ui.popups.LessonsController;
import seatrace.ui.popups.RoomController;
import seatrace.ui.talk.TalkActions;
import seatrace.ui.talk.TalkPanelController;

/** The frame of the window: its top bar, what stands under it, and its messages. */
final class MainController {
    private static final int FRAMES_BEFORE_RACE = 8;

    private final Model model;
    private final StackPane centre = new StackPane();
    private final VBox bottom = new VBox();
    private final FileActions files;
    private final NoticeBar notice;
    private final RoomBar roomBar;
    private final StartController start;
    private final MenusController menus;
    private final TalkPanelController talkPanel;
    private final HelpLayer help;

    @FXML
    private StackPane root;

    @FXML
    private BorderPane frame;

    @FXML
    private VBox top;

    @FXML
    private Button home;

    @FXML
    private Button present;

    @FXML
    private ToggleButton talk;

    @FXML
    private StackPane menuPlace;

    @FXML
    private Button lessons;

    @FXML
    private Button crowd;

    @FXML
    private Button room;

    @FXML
    private Button export;

    @FXML
    private Label status;

    @FXML
    private StackPane noticeLayer;

    @FXML
    private Region blank;

    @FXML
    private StackPane keyChart;

    private @Nullable RaceScreen race;
    private int frames;
    private @Nullable Node startScreen;
    private boolean hasShownRace;

    MainController(Model model, FilePicker picker, HelpLayer help) {
        this.model = model;
        this.help = help;
        files = new FileActions(model, picker);
        TalkActions talks = new TalkActions(model, picker);
        menus = new MenusController(model, files, talks);
        talkPanel = new TalkPanelController(model, talks, files);
        start = new StartController(model, talks);
        notice = new NoticeBar(model.notices);
        roomBar = new RoomBar(model);
    }

    @FXML
    void initialize() {
        menuPlace.getChildren().add(Views.load("menus", menus));
        startScreen = Views.load("start", start);
        centre.getChildren().add(startScreen);
        // A bar that appears takes its room from the panes, whose least size is the one they had.
        centre.setMinSize(0, 0);
        frame.setCenter(centre);
        root.getChildren().add(help);
        bottom.getChildren().add(roomBar);
        frame.setBottom(bottom);
        attach(
                lessons,
                popup -> Views.load(
                        "lessons", new LessonsController(model.player, model.judge, model.tasks, popup::hide)));
        attach(
                crowd,
                popup -> Views.load(
                        "crowd", new CrowdController(model.player, model.manual, model.transport, popup::hide)));
        attach(room, popup -> Views.load("room", new RoomController(model.room, model.tasks, popup::hide)));
        attach(export, popup -> Views.load("export", new ExportController(model, files, popup::hide)));
    }

    private static void attach(Button button, Function<Popup, Parent> content) {
        Popup popup = new Popup(button, content);
        button.setOnAction(event -> popup.toggle());
    }

    /** Called every frame. Setting a property to its current value costs nothing. */
    void refresh() {
        Run run = model.player.run();
        Header header = run.history.header();
        boolean replay = run.phase() == Run.Phase.REPLAY;
        Views.theme(root, model.preferences.theme());
        double size = 13 * Math.max(0.78, Math.min(root.getWidth() / 1280, root.getHeight() / 720));
        root.setStyle("-fx-font-size: " + Math.floor(size * 2) / 2 + "px");
        Views.show(top, !model.viewState.isPresenting());
        boolean inRace = !model.viewState.showsStartScreen();
        hasShownRace |= inRace;
        boolean onPage = inRace && model.showsPage();
        home.setDisable(!inRace);
        Stream.of(present, export, talk, room).forEach(control -> Views.show(control, inRace));
        Views.show(status, !model.showsPage());
        requireNonNull(startScreen).setVisible(!inRace);
        room.setText(model.room
                .room()
                .map(open -> "Room · " + open.people().members().size())
                .orElse("Room"));
        export.setDisable(model.toolFillsWindow());
        lessons.setText(!inRace || onPage ? "All lessons" : replay ? header.title() : lessonName(header));
        status.setText(
                switch (run.phase()) {
                    case PREPARING -> model.player.progress();
                    case FAILED -> "STOPPED · Reset tries again";
                    default -> Stamp.provenance(run.history, !replay);
                });
        Views.styleClass(status, "live", run.isLive());
        Views.show(
                crowd,
                inRace
                        && !replay
                        && model.judge.challenge().isEmpty()
                        && !model.player.scenario().isRound());
        menus.refresh();
        refreshTalkPanel(inRace && model.talkEditor.isShown());
        refreshNotice();
        help.refresh();
        blank.setVisible(model.viewState.isBlank());
        if (model.viewState.showsKeyChart() && !keyChart.isVisible()) {
            keyChart.getChildren().setAll(KeyBindings.chart(header));
        }
        keyChart.setVisible(model.viewState.showsKeyChart());
        refreshRace(inRace);
        if (!inRace) {
            start.refresh(hasShownRace);
        }
    }

    /** With its chapter, where the bar has room for that. */
    private String lessonName(Header header) {
        return Library.chapterOf(model.player.lesson().id())
                        .filter(chapter ->
                                (chapter + header.title() + header.database().engine()).length() < 56)
                        .map(chapter -> chapter + " › ")
                        .orElse("")
                + model.player.lesson().title();
    }

    /** It takes as long to build as all the rest, so the start screen is drawn first. */
    private void refreshRace(boolean inRace) {
        if (race == null && (inRace || ++frames > FRAMES_BEFORE_RACE)) {
            race = new RaceScreen(model, files);
            race.addTo(top, centre, bottom);
        }
        if (race != null) {
            race.refresh(inRace);
        }
    }

    /** It is built when first opened, to keep the launch quick. */
    private void refreshTalkPanel(boolean open) {
        talk.setSelected(open);
        boolean shown = open && !model.viewState.isPresenting();
        if (shown && frame.getRight() == null) {
            frame.setRight(Views.load("talk", talkPanel));
        }
        if (frame.getRight() != null) {
            Views.show(frame.getRight(), shown);
            talkPanel.refresh();
        }
    }

    private void refreshNotice() {
        boolean presenting = model.viewState.isPresenting();
        StackPane place = presenting ? roomBar.noticePlace() : noticeLayer;
        if (!place.equals(notice.getParent())) {
            place.getChildren().add(notice);
        }
        notice.refresh(presenting);
        Views.show(roomBar, presenting);
        roomBar.refresh();
    }

    @FXML
    void showStartScreen() {
        model.showStartScreen();
    }

    @FXML
    void toggleTalk() {
        model.talkEditor.setShown(!model.talkEditor.isShown());
    }

    @FXML
    void present() {
        model.viewState.startPresenting();
    }

    @FXML
    void openHelp() {
        help.open();
    }

    @FXML
    void toggleKeys() {
        model.viewState.toggleKeyChart();
    }
}
