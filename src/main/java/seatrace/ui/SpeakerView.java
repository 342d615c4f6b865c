package seatrace.ui;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;
import seatrace.app.RoomLine;
import seatrace.app.ViewState;
import seatrace.app.store.Preferences;
import seatrace.app.talk.Estimate;
import seatrace.app.talk.SpeakerModel;
import seatrace.app.talk.TalkPlayer;
import seatrace.app.tasks.Notices;
import seatrace.draw.paint.Theme;
import seatrace.scenario.Talk;
import seatrace.ui.canvas.PageView;
import seatrace.ui.canvas.Previews;
import seatrace.ui.controls.Views;

/** The speaker's own window: on the other display while presenting, and otherwise an ordinary one. */
final class SpeakerView {
    /** {@code start} is when the estimate has the part begin. */
    private record Row(String title, String start) {}

    /** Notes of more characters are set smaller. */
    private static final int LONG_NOTES = 200;

    private final SpeakerModel speaker;
    private final TalkPlayer talks;
    private final RoomLine roomLine;
    private final ViewState viewState;
    private final Preferences preferences;
    private final Notices notices;
    private final Stage audience;
    private final Consumer<Scene> bindKeys;
    private final PageView current = new PageView("current");
    private final PageView preview = new PageView("preview");
    private final Previews pictures;
    private @Nullable Stage stage;
    private @Nullable Estimate listed;
    private int partShown = -1;

    @FXML
    private VBox root;

    @FXML
    private VBox left;

    @FXML
    private Label timeUsed;

    @FXML
    private Label place;

    @FXML
    private Label timePlanned;

    @FXML
    private Label pace;

    @FXML
    private StackPane currentPlace;

    @FXML
    private Label notes;

    @FXML
    private Label state;

    @FXML
    private Label next;

    @FXML
    private StackPane previewPlace;

    @FXML
    private ListView<Row> parts;

    SpeakerView(
            SpeakerModel speaker,
            TalkPlayer talks,
            RoomLine roomLine,
            ViewState viewState,
            Preferences preferences,
            Notices notices,
            Stage audience,
            Consumer<Scene> bindKeys) {
        this.speaker = speaker;
        this.talks = talks;
        this.roomLine = roomLine;
        this.viewState = viewState;
        this.preferences = preferences;
        this.notices = notices;
        this.audience = audience;
        this.bindKeys = bindKeys;
        pictures = new Previews(
                new Previews.Preview(current, speaker::now),
                new Previews.Preview(
                        preview, () -> speaker.next(preferences.theme()).picture()));
    }

    /** Called every frame. */
    void refresh() {
        if (!speaker.isOpen()) {
            close();
            return;
        }
        if (stage == null) {
            stage = open();
        }
        Theme theme = preferences.theme();
        Views.theme(root, theme);
        root.setStyle("-fx-font-size: "
                + Math.floor(Math.max(11, Math.min(root.getWidth() / 72, root.getHeight() / 42))) + "px");
        timeUsed.setText(speaker.timeUsed());
        place.setText(speaker.place());
        timePlanned.setText(speaker.timePlanned());
        SpeakerModel.Pace standing = speaker.pace();
        pace.setText(standing.words());
        Views.show(pace, !standing.words().isEmpty());
        Views.styleClass(pace, "behind", standing.behind());
        Views.styleClass(notes, "long", speaker.notes().length() > LONG_NOTES);
        notes.setText(speaker.notes().isEmpty() ? "This part has no notes." : speaker.notes());
        state.setText(
                Stream.of(viewState.isBlank() ? "The room's screen is blank." : "", notices.text(), roomLine.words())
                        .filter(line -> !line.isEmpty())
                        .collect(Collectors.joining("\n")));
        Views.show(state, !state.getText().isEmpty());
        // The words lie under the picture, which has them too.
        Views.say(next, speaker.next(theme).words());
        next.setVisible(!preview.isVisible());
        double width = Math.floor(Math.min(root.getWidth() * 0.55, root.getHeight() * 0.55 * 16 / 9));
        left.setPrefWidth(width);
        shape(currentPlace, width);
        shape(previewPlace, Math.min(width, previewPlace.getWidth()));
        pictures.refresh();
        refreshParts();
    }

    private static void shape(StackPane place, double width) {
        double height = Math.floor(width * 9 / 16);
        place.setMinHeight(height);
        place.setMaxHeight(height);
    }

    private void refreshParts() {
        Estimate estimate = speaker.estimate();
        if (!estimate.equals(listed)) {
            listed = estimate;
            partShown = -1;
            List<Talk.Part> all = talks.followed().parts();
            parts.getItems()
                    .setAll(IntStream.range(0, all.size())
                            .mapToObj(i -> new Row(
                                    (i + 1) + ".  " + all.get(i).title(),
                                    talks.isOnTalk() ? Estimate.clock(estimate.startOf(i)) : ""))
                            .toList());
        }
        parts.getSelectionModel().select(talks.part());
        if (partShown != talks.part()) {
            partShown = talks.part();
            parts.scrollTo(Math.max(0, partShown - 1));
        }
    }

    private Stage open() {
        Scene scene = new Scene(Views.load("speaker", this), 960, 560);
        currentPlace.getChildren().add(current);
        previewPlace.getChildren().add(preview);
        parts.setCellFactory(list -> new PartCell());
        parts.heightProperty().addListener(resized -> partShown = -1);
        Views.style(scene);
        Views.theme(root, preferences.theme());
        bindKeys.accept(scene);
        Stage opened = new Stage();
        opened.setScene(scene);
        opened.setTitle("Speaker view");
        opened.getIcons().setAll(audience.getIcons());
        opened.setOnCloseRequest(event -> speaker.setOpen(false));
        double middleX = audience.getX() + audience.getWidth() / 2;
        double middleY = audience.getY() + audience.getHeight() / 2;
        Optional<Rectangle2D> otherDisplay = Screen.getScreens().stream()
                .filter(screen -> !screen.getBounds().contains(middleX, middleY))
                .map(Screen::getVisualBounds)
                .findFirst();
        otherDisplay.ifPresent(bounds -> {
            opened.setX(bounds.getMinX() + 20);
            opened.setY(bounds.getMinY() + 20);
        });
        opened.show();
        opened.setMaximized(otherDisplay.isPresent());
        return opened;
    }

    void close() {
        if (stage != null) {
            stage.close();
            stage = null;
            listed = null;
        }
    }

    @FXML
    void restartClock() {
        speaker.restartClock();
    }

    private final class PartCell extends ListCell<Row> {
        private final Label title = new Label();
        private final Label start = new Label();
        private final HBox row = new HBox(title, start);

        PartCell() {
            title.setMaxWidth(Double.MAX_VALUE);
            HBox.setHgrow(title, Priority.ALWAYS);
            start.setMinWidth(USE_PREF_SIZE);
            start.getStyleClass().add("part-time");
            setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
            setPrefWidth(0);
            setOnMouseClicked(event -> {
                if (!isEmpty()) {
                    talks.showPart(getIndex());
                }
            });
        }

        @Override
        protected void updateItem(@Nullable Row part, boolean empty) {
            super.updateItem(part, empty);
            setGraphic(part == null ? null : row);
            setAccessibleText(part == null ? null : part.title());
            if (part != null) {
                title.setText(part.title());
                start.setText(part.start());
            }
        }
    }
}
