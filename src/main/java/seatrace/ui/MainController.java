package seatrace.ui;

import java.util.function.Supplier;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import seatrace.app.PaneModel;
import seatrace.app.ViewState;
import seatrace.app.store.Preferences;
import seatrace.ui.bars.NoticeBar;
import seatrace.ui.bars.RoomBar;
import seatrace.ui.bars.TopBarController;
import seatrace.ui.controls.Views;
import seatrace.ui.help.HelpLayer;
import seatrace.ui.talk.TalkPanelController;

/** The frame of the window: which of its parts are showing, and where its messages go. */
final class MainController {
    private static final int FRAMES_BEFORE_RACE = 8;

    record Parts(
            TopBarController topBar,
            StartController start,
            Supplier<RaceScreen> race,
            TalkPanelController talkPanel,
            NoticeBar notice,
            RoomBar roomBar,
            HelpLayer help) {}

    private final ViewState viewState;
    private final Preferences preferences;
    private final PaneModel panes;
    private final Parts parts;
    private final Node startScreen;

    @FXML
    private StackPane root;

    @FXML
    private BorderPane frame;

    @FXML
    private StackPane centre;

    @FXML
    private VBox bottom;

    @FXML
    private StackPane noticeRow;

    @FXML
    private Region blank;

    @FXML
    private StackPane keyChart;

    private @Nullable RaceScreen race;
    private int frames;
    private boolean hasShownRace;

    MainController(ViewState viewState, Preferences preferences, PaneModel panes, Parts parts) {
        this.viewState = viewState;
        this.preferences = preferences;
        this.panes = panes;
        this.parts = parts;
        startScreen = Views.load("start", parts.start());
    }

    @FXML
    void initialize() {
        frame.setTop(Views.load("top-bar", parts.topBar()));
        centre.getChildren().add(startScreen);
        bottom.getChildren().add(parts.roomBar());
        root.getChildren().add(parts.help());
    }

    /** Called every frame. Setting a property to its current value costs nothing. */
    void refresh() {
        Views.theme(root, preferences.theme());
        double size = 13 * Math.max(0.78, Math.min(root.getWidth() / 1280, root.getHeight() / 720));
        root.setStyle("-fx-font-size: " + Math.floor(size * 2) / 2 + "px");

        boolean inRace = !viewState.showsStartScreen();
        hasShownRace |= inRace;
        startScreen.setVisible(!inRace);
        parts.topBar().refresh();
        refreshTalkPanel(inRace);
        parts.help().refresh();
        blank.setVisible(viewState.isBlank());
        if (viewState.showsKeyChart() && !keyChart.isVisible()) {
            keyChart.getChildren().setAll(KeyChart.of(panes.history().header()));
        }
        keyChart.setVisible(viewState.showsKeyChart());
        refreshRace(inRace);
        refreshNotice();
        Views.show(parts.roomBar(), viewState.isPresenting());
        parts.roomBar().refresh();
        if (!inRace) {
            parts.start().refresh(hasShownRace);
        }
    }

    /** It takes as long to build as all the rest, so the start screen is drawn first. */
    private void refreshRace(boolean inRace) {
        if (race == null && (inRace || ++frames > FRAMES_BEFORE_RACE)) {
            race = parts.race().get();
            race.addTo(centre, bottom);
        }
        if (race != null) {
            race.refresh(inRace);
        }
    }

    /** It is built when first opened, to keep the launch quick. */
    private void refreshTalkPanel(boolean inRace) {
        boolean shown = inRace && parts.talkPanel().isOpen() && !viewState.isPresenting();
        if (shown && frame.getRight() == null) {
            frame.setRight(Views.load("talk", parts.talkPanel()));
        }
        if (frame.getRight() != null) {
            Views.show(frame.getRight(), shown);
            parts.talkPanel().refresh();
        }
    }

    /** A notice stands in the guide's line, or where there is none in a row of its own. So it covers nothing. */
    private void refreshNotice() {
        NoticeBar notice = parts.notice();
        StackPane place = race == null ? noticeRow : race.noticePlace().orElse(noticeRow);
        if (!place.equals(notice.getParent())) {
            place.getChildren().add(notice);
        }
        notice.refresh(viewState.isPresenting());
        Views.show(noticeRow, notice.isVisible() && place.equals(noticeRow));
    }

    @FXML
    void toggleKeys() {
        viewState.toggleKeyChart();
    }
}
