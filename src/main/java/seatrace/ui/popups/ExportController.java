package seatrace.ui.popups;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import org.jspecify.annotations.Nullable;
import seatrace.app.ViewState;
import seatrace.app.play.LessonPlayer;
import seatrace.app.room.RoomModel;
import seatrace.app.talk.TalkFiles;
import seatrace.app.talk.TalkPlayer;
import seatrace.draw.slide.Panel;
import seatrace.export.Format;
import seatrace.export.Size;
import seatrace.scenario.Lesson;
import seatrace.scenario.Segment;
import seatrace.scenario.Talk;
import seatrace.trace.Header;
import seatrace.ui.controls.FileActions;
import seatrace.ui.controls.Views;

/** The panel that chooses what to export. */
public final class ExportController {
    private enum Scope {
        RACE("This race"),
        LESSON("The whole lesson"),
        TALK("The whole talk");

        private final String label;

        Scope(String label) {
            this.label = label;
        }

        @Override
        public String toString() {
            return label;
        }
    }

    private enum Kind {
        PNG("PNG picture", Format.PNG),
        SVG("SVG drawing", Format.SVG),
        GIF("Animated GIF", Format.GIF),
        DECK("PowerPoint deck", Format.PPTX),
        PDF("PDF slides", Format.PDF),
        HANDOUT("PDF handout", Format.PDF),
        WEB("Web page", Format.HTML);

        private final String label;
        final Format format;

        Kind(String label, Format format) {
            this.label = label;
            this.format = format;
        }

        @Override
        public String toString() {
            return label;
        }
    }

    private final LessonPlayer player;
    private final TalkPlayer talks;
    private final TalkFiles talkFiles;
    private final RoomModel room;
    private final ViewState viewState;
    private final FileActions files;
    private final Runnable close;

    // As they were when the panel opened, since a clicker can move on behind it.
    private final @Nullable Talk talk;
    private final @Nullable Lesson lesson;

    @FXML
    private ComboBox<Scope> scope;

    @FXML
    private ComboBox<Kind> format;

    @FXML
    private ComboBox<String> pane;

    @FXML
    private ComboBox<Size> size;

    @FXML
    private CheckBox transparent;

    @FXML
    private CheckBox everyStep;

    @FXML
    private CheckBox replaceNames;

    @FXML
    private Button copy;

    public ExportController(
            LessonPlayer player,
            TalkPlayer talks,
            TalkFiles talkFiles,
            RoomModel room,
            ViewState viewState,
            FileActions files,
            Runnable close) {
        this.player = player;
        this.talks = talks;
        this.talkFiles = talkFiles;
        this.room = room;
        this.viewState = viewState;
        this.files = files;
        this.close = close;
        talk = talks.talk().orElse(null);
        lesson = talks.showsPage()
                ? lessonOfPage(talks)
                : player.variant().map(variant -> player.lesson()).orElse(null);
    }

    /** Some lessons open on a figure, before any race of theirs. */
    private static @Nullable Lesson lessonOfPage(TalkPlayer talks) {
        return talks.followed().parts().get(talks.part()).segments().stream()
                .flatMap(segment -> segment instanceof Segment.Variant race ? Stream.of(race.lesson()) : Stream.empty())
                .findFirst()
                .orElse(null);
    }

    @FXML
    void initialize() {
        Header header = player.run().history.header();
        Panel enlarged = viewState.enlarged();
        pane.getItems().add("Whole view");
        Panel.ENLARGEABLE.forEach(panel -> pane.getItems().add(panel.title(header)));
        pane.getSelectionModel().select(enlarged == null ? 0 : Panel.ENLARGEABLE.indexOf(enlarged) + 1);
        size.getItems().setAll(Size.HD, Size.FULL_HD, new Size(2560, 1440), Size.UHD);
        format.valueProperty().addListener((value, before, kind) -> {
            if (kind != null) {
                offerOptionsOf(kind);
            }
        });
        scope.valueProperty().addListener((value, before, chosen) -> offerFormatsOf(chosen));

        Views.show(replaceNames, player.run().history.round().began());
        replaceNames.setSelected(room.replacesNames());
        replaceNames.setOnAction(event -> room.setReplacesNames(replaceNames.isSelected()));
        if (!talks.showsPage()) {
            scope.getItems().add(Scope.RACE);
        }
        if (lesson != null) {
            scope.getItems().add(Scope.LESSON);
        }
        if (talk != null) {
            scope.getItems().add(Scope.TALK);
        }
        scope.setValue(
                talks.isOnTalk() && (talks.showsPage() || !replaceNames.isVisible())
                        ? Scope.TALK
                        : scope.getItems().get(0));
    }

    private void offerFormatsOf(Scope chosen) {
        Kind before = format.getValue();
        List<Kind> kinds = Stream.of(Kind.values())
                .filter(kind -> chosen == Scope.RACE || kind.format.isDocument())
                .toList();
        format.getItems().setAll(kinds);
        format.setValue(before != null && kinds.contains(before) ? before : kinds.get(0));
    }

    private void offerOptionsOf(Kind kind) {
        boolean still = kind == Kind.PNG || kind == Kind.SVG;
        transparent.setDisable(!still);
        everyStep.setDisable(!still);
        copy.setDisable(kind != Kind.PNG);
        pane.setDisable(kind == Kind.HANDOUT);
        size.setDisable(kind.format == Format.PDF || kind == Kind.WEB);
        size.setValue(kind == Kind.GIF ? Size.HD : Size.FULL_HD);
    }

    private @Nullable Panel only() {
        int index = pane.getSelectionModel().getSelectedIndex();
        return index == 0 ? null : Panel.ENLARGEABLE.get(index - 1);
    }

    @FXML
    void save() {
        close.run();
        Kind kind = format.getValue();
        if (scope.getValue() == Scope.TALK) {
            Talk whole = requireNonNull(talk);
            talkFiles.whenAllowed(() -> export(whole, whole.title().replace(",", ""), kind));
        } else if (scope.getValue() == Scope.LESSON) {
            Lesson whole = requireNonNull(lesson);
            export(Talk.of(whole), whole.id(), kind);
        } else if (kind == Kind.HANDOUT) {
            files.exportHandout();
        } else {
            files.export(kind.format, only(), size.getValue(), transparent.isSelected(), everyStep.isSelected());
        }
    }

    private void export(Talk whole, String name, Kind kind) {
        files.export(whole, name, kind.format, only(), size.getValue(), kind == Kind.HANDOUT);
    }

    @FXML
    void copy() {
        close.run();
        files.copyPicture(only(), size.getValue(), transparent.isSelected());
    }
}
