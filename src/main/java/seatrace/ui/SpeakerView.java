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
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;
import seatrace.app.RoomLine;
import seatrace.app.ViewState;
import seatrace.app.store.Preferences;
import seatrace.app.talk.Page;
import seatrace.app.talk.SpeakerModel;
import seatrace.app.talk.TalkPlayer;
import seatrace.app.tasks.Notices;
import seatrace.draw.paint.Theme;
import seatrace.scenario.Talk;
import seatrace.ui.canvas.PageView;
import seatrace.ui.controls.Views;

/** The speaker's own window: on the other display while presenting, and otherwise an ordinary one. */
final class SpeakerView {
    private final SpeakerModel speaker;
    private final TalkPlayer talks;
    private final RoomLine roomLine;
    private final ViewState viewState;
    private final Preferences preferences;
    private final Notices notices;
    private final Stage audience;
    private final Consumer<Scene> bindKeys;
    private final PageView preview = new PageView("preview");
    private @Nullable Stage stage;
    private List<String> titlesShown = List.of();
    private int partShown = -1;

    @FXML
    private HBox root;

    @FXML
    private Label timeUsed;

    @FXML
    private Label place;

    @FXML
    private Label now;

    @FXML
    private Label notes;

    @FXML
    private Label state;

    @FXML
    private Label next;

    @FXML
    private StackPane previewPlace;

    @FXML
    private ListView<String> parts;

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
        Views.say(now, speaker.now());
        notes.setText(speaker.notes().isEmpty() ? "This part has no notes." : speaker.notes());
        state.setText(
                Stream.of(viewState.isBlank() ? "The room's screen is blank." : "", notices.text(), roomLine.words())
                        .filter(line -> !line.isEmpty())
                        .collect(Collectors.joining("\n")));
        Views.show(state, !state.getText().isEmpty());
        SpeakerModel.Next coming = speaker.next(theme);
        Views.say(next, coming.words());
        double height = Math.floor(Math.min(previewPlace.getWidth() * 9 / 16, root.getHeight() * 0.48));
        previewPlace.setMinHeight(height);
        previewPlace.setMaxHeight(height);
        Page picture = coming.picture();
        preview.setVisible(picture != null);
        if (picture != null) {
            preview.paint(picture);
        }
        refreshParts();
    }

    private void refreshParts() {
        List<String> titles =
                talks.followed().parts().stream().map(Talk.Part::title).toList();
        if (!titles.equals(titlesShown)) {
            titlesShown = titles;
            partShown = -1;
            parts.getItems()
                    .setAll(IntStream.range(0, titles.size())
                            .mapToObj(i -> (i + 1) + ".  " + titles.get(i))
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
        previewPlace.getChildren().add(preview);
        parts.setCellFactory(list -> new PartCell());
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
            titlesShown = List.of();
        }
    }

    @FXML
    void restartClock() {
        speaker.restartClock();
    }

    private final class PartCell extends ListCell<String> {
        PartCell() {
            setPrefWidth(0);
            setOnMouseClicked(event -> {
                if (!isEmpty()) {
                    talks.showPart(getIndex());
                }
            });
        }

        @Override
        protected void updateItem(@Nullable String title, boolean empty) {
            super.updateItem(title, empty);
            setText(title);
        }
    }
}
