package seatrace.ui.talk;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextField;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import seatrace.app.ViewState;
import seatrace.app.talk.Additions;
import seatrace.app.talk.PartForm;
import seatrace.app.talk.TalkEditor;
import seatrace.app.talk.TalkFile;
import seatrace.app.talk.TalkFiles;
import seatrace.app.talk.TalkPlayer;
import seatrace.scenario.files.PartEntry;
import seatrace.scenario.files.TalkFolder;
import seatrace.ui.controls.FileActions;
import seatrace.ui.controls.Views;

/** The open talk beside the picture: its list of parts, or the form for one of them. */
public final class TalkPanelController {
    private final TalkFiles talkFiles;
    private final TalkPlayer talks;
    private final Additions additions;
    private final ViewState viewState;
    private final TalkEditor editor;
    private final TalkActions actions;
    private final FileActions files;
    private final PartList list;

    @FXML
    private VBox overview;

    @FXML
    private VBox noTalk;

    @FXML
    private VBox heading;

    @FXML
    private TextField talkTitle;

    @FXML
    private Label talkFile;

    @FXML
    private MenuButton addToTalk;

    @FXML
    private MenuButton otherTalks;

    @FXML
    private Button undoChange;

    @FXML
    private VBox readyMade;

    @FXML
    private VBox parts;

    @FXML
    private Button partUp;

    @FXML
    private Button partDown;

    @FXML
    private Button removePart;

    @FXML
    private VBox editing;

    @FXML
    private Label formTitle;

    @FXML
    private ScrollPane formPlace;

    private Optional<PartForm> shownForm = Optional.empty();
    private String titleInFile = "";

    public TalkPanelController(
            TalkEditor editor,
            TalkFiles talkFiles,
            TalkPlayer talks,
            Additions additions,
            ViewState viewState,
            TalkActions actions,
            FileActions files) {
        this.talkFiles = talkFiles;
        this.talks = talks;
        this.additions = additions;
        this.viewState = viewState;
        this.actions = actions;
        this.files = files;
        this.editor = editor;
        list = new PartList(editor, actions);
    }

    @FXML
    void initialize() {
        parts.getChildren().addAll(0, List.of(list, list.total()));
        VBox.setVgrow(list, Priority.ALWAYS);
        readyMade.getChildren().addAll(actions.shippedButtons());
        talkTitle.focusedProperty().addListener((value, before, focused) -> {
            if (!focused) {
                retitle();
            }
        });
    }

    public boolean isOpen() {
        return editor.isShown();
    }

    public void refresh() {
        Optional<TalkFile> open = talkFiles.current();
        Stream.of(noTalk, readyMade).forEach(node -> Views.show(node, open.isEmpty()));
        Stream.of(heading, parts, undoChange).forEach(node -> Views.show(node, open.isPresent()));
        open.ifPresent(this::refreshTalk);
        Optional<PartForm> form = editor.form();
        Views.show(overview, form.isEmpty());
        Views.show(editing, form.isPresent());
        if (!form.equals(shownForm)) {
            shownForm = form;
            form.ifPresentOrElse(this::showForm, list::requestFocus);
        }
    }

    private void refreshTalk(TalkFile file) {
        // The field has one line, and would drop a line break.
        String title = file.talk().title().replaceAll("\\p{Cntrl}+", " ");
        if (!titleInFile.equals(title)) {
            titleInFile = title;
            talkTitle.setText(titleInFile);
        }
        talkTitle.setEditable(!file.isShipped());
        talkFile.setText(file.isShipped() ? "A change saves a copy of your own." : "Saved in " + file.name());
        int count = file.talk().parts().size();
        partUp.setDisable(editor.selected() == 0);
        partDown.setDisable(editor.selected() == count - 1);
        removePart.setDisable(count == 1);
        undoChange.setDisable(!editor.canUndo());
        list.refresh(file);
    }

    private void showForm(PartForm form) {
        formTitle.setText(form.kind().isTitled() ? form.kind().label : form.title());
        PartFields fields = new PartFields(form, actions);
        formPlace.setContent(fields);
        formPlace.applyCss();
        fields.focusFirst();
    }

    @FXML
    void listAdditions() {
        List<MenuItem> items = additions.offered().stream().map(this::item).toList();
        items.get(0).getStyleClass().add("usual-choice");
        addToTalk.getItems().setAll(items);
    }

    private MenuItem item(Additions.Addition addition) {
        Function<TalkFolder, PartEntry> part = addition.part();
        MenuItem item = Views.item(addition.label(), () -> actions.change(() -> editor.add(requireNonNull(part))));
        item.setDisable(part == null);
        return item;
    }

    @FXML
    void listTalks() {
        List<MenuItem> items = otherTalks.getItems();
        items.clear();
        items.add(actions.createItem());
        items.add(Views.item("Open…", files::open));
        if (talkFiles.current().isPresent()) {
            items.add(Views.item("Close this talk", talkFiles::close));
        }
        items.add(new SeparatorMenuItem());
        items.addAll(actions.shippedItems());
    }

    @FXML
    void retitle() {
        if (talkTitle.getText().isBlank()) {
            talkTitle.setText(titleInFile);
        } else if (!talkTitle.getText().strip().equals(titleInFile)) {
            editor.retitle(talkTitle.getText());
        }
    }

    @FXML
    void up() {
        actions.change(() -> editor.move(-1));
    }

    @FXML
    void down() {
        actions.change(() -> editor.move(1));
    }

    @FXML
    void remove() {
        actions.change(editor::remove);
    }

    @FXML
    void undo() {
        editor.undo();
    }

    @FXML
    void edit() {
        editor.edit();
    }

    @FXML
    void save() {
        if (editor.hasUnsavedWords()) {
            actions.change(editor::save);
        } else {
            editor.closeForm();
        }
    }

    @FXML
    void cancel() {
        editor.closeForm();
    }

    @FXML
    void present() {
        viewState.closeTool();
        talks.showPartOfTalk(0);
        viewState.startPresenting();
    }

    @FXML
    void hide() {
        editor.setShown(false);
    }
}
