package seatrace.ui.bars;

import java.util.function.Function;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import seatrace.app.Navigation;
import seatrace.app.Pages;
import seatrace.app.ViewState;
import seatrace.app.play.LessonPlayer;
import seatrace.app.play.Run;
import seatrace.app.room.RoomModel;
import seatrace.draw.slide.Stamp;
import seatrace.ui.controls.Popup;
import seatrace.ui.controls.Views;

/** The bar at the top: what is open, on which server, and what can be done with it. */
public final class TopBarController {
    private static final double SHORTEST_TITLE_EM = 15;
    private static final double USUAL_TITLE_EM = 22;

    /** The bar's larger parts, and the panels that drop from its buttons. */
    public record Parts(
            LessonBarController lesson,
            ToolsMenu tools,
            MenusController menus,
            Function<Popup, Parent> lessons,
            Function<Popup, Parent> export) {}

    private final LessonPlayer player;
    private final ViewState viewState;
    private final Navigation navigation;
    private final Pages pages;
    private final RoomModel roomModel;
    private final Parts parts;

    @FXML
    private HBox bar;

    @FXML
    private Button home;

    @FXML
    private Button lessons;

    @FXML
    private StackPane lessonPlace;

    @FXML
    private Label status;

    @FXML
    private Button room;

    @FXML
    private Button export;

    @FXML
    private Button present;

    public TopBarController(
            LessonPlayer player,
            ViewState viewState,
            Navigation navigation,
            Pages pages,
            RoomModel roomModel,
            Parts parts) {
        this.player = player;
        this.viewState = viewState;
        this.navigation = navigation;
        this.pages = pages;
        this.roomModel = roomModel;
        this.parts = parts;
    }

    @FXML
    void initialize() {
        lessonPlace.getChildren().add(Views.load("lesson-bar", parts.lesson()));
        bar.getChildren().add(bar.getChildren().indexOf(export), parts.tools());
        bar.getChildren().add(Views.load("menus", parts.menus()));
        attach(lessons, parts.lessons());
        attach(export, parts.export());
    }

    private static void attach(Button button, Function<Popup, Parent> content) {
        Popup popup = new Popup(button, content);
        button.setOnAction(event -> popup.toggle());
    }

    /** Called every frame. Setting a property to its current value costs nothing. */
    public void refresh() {
        Run run = player.run();
        boolean inRace = !viewState.showsStartScreen();
        boolean onPage = inRace && pages.isShown();
        Views.show(bar, !viewState.isPresenting());
        home.setDisable(!inRace);
        lessons.setText(
                !inRace || onPage
                        ? "All lessons"
                        : player.showsLesson()
                                ? player.lesson().title()
                                : run.history.header().title());
        lessonPlace.setVisible(inRace && !onPage);
        shareRoom();
        Stream.of(parts.tools(), export, present).forEach(control -> Views.show(control, inRace));
        export.setDisable(viewState.toolFillsWindow());
        Views.show(room, inRace && roomModel.room().isPresent());
        roomModel
                .room()
                .ifPresent(
                        open -> room.setText("Room · " + open.people().members().size()));
        refreshStatus(run);
        parts.lesson().refresh();
        parts.tools().refresh(onPage);
        parts.menus().refresh(run, onPage);
    }

    /** The title is cut short where that lets all the variants show. */
    private void shareRoom() {
        double em = lessons.getFont().getSize();
        double shared = lessons.getWidth() + lessonPlace.getWidth() - em;
        double left = Math.floor((shared - parts.lesson().wantedWidth()) / em);
        lessons.setMaxWidth(em * (left >= SHORTEST_TITLE_EM ? left : USUAL_TITLE_EM));
    }

    private void refreshStatus(Run run) {
        boolean live = run.phase() != Run.Phase.REPLAY;
        Views.show(status, !pages.isShown());
        Views.styleClass(status, "live", run.isLive());
        status.setText(
                switch (run.phase()) {
                    case PREPARING -> player.progress();
                    case FAILED -> "STOPPED";
                    default -> Stamp.server(run.history, live) + "\n" + run.history.isolation();
                });
    }

    @FXML
    void showStartScreen() {
        navigation.showStartScreen();
    }

    @FXML
    void showRoom() {
        parts.tools().showRoom();
    }

    @FXML
    void present() {
        viewState.startPresenting();
    }
}
