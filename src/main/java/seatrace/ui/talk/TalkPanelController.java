package seatrace.ui.talk;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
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
import seatrace.app.Model;
import seatrace.app.talk.Additions;
import seatrace.app.talk.PartForm;
import seatrace.app.talk.TalkEditor;
import seatrace.app.talk.TalkFile;
import seatrace.scenario.files.PartEntry;
import seatrace.ui.controls.FileActions;
import seatrace.ui.controls.Views;

/** The open talk beside the picture: its list of parts, or the form for one of them. */
public final class TalkPanelController {
    private final Model model;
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

    public TalkPanelController(Model model, TalkActions actions, FileActions files) {
        this.model = model;
        this.actions = actions;
        this.files = files;
        editor = model.talkEditor;
        list = new PartList(model, actions);
    }

    @FXML
    void initialize() {
        parts.getChildren().add(0, list);
        VBox.setVgrow(list, Priority.ALWAYS);
        readyMade.getChildren().addAll(actions.shippedButtons());
        talkTitle.focusedProperty().addListener((value, before, focused) -> {
            if (!focused) {
                retitle();
            }
        });
    }

    public void refresh() {
        Optional<TalkFile> open = model.talkFiles.current();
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
        PartFields fields = new PartFields(form);
        formPlace.setContent(fields);
        formPlace.applyCss();
        fields.focusFirst();
    }

    @FXML
    void listAdditions() {
        addToTalk
                .getItems()
                .setAll(model.additions.offered().stream().map(this::item).toList());
    }

    private MenuItem item(Additions.Addition addition) {
        Function<Path, PartEntry> part = addition.part();
        MenuItem item =
                TalkActions.item(addition.label(), () -> actions.change(() -> editor.add(requireNonNull(part))));
        item.setDisable(part == null);
        return item;
    }

    @FXML
    void listTalks() {
        List<MenuItem> items = otherTalks.getItems();
        items.clear();
        items.add(actions.createItem());
        items.add(TalkActions.item("Open…", files::open));
        if (model.talkFiles.current().isPresent()) {
            items.add(TalkActions.item("Close this talk", model.talkFiles::close));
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
        model.viewState.closeTool();
        model.talks.showPartOfTalk(0);
        model.viewState.startPresenting();
    }
}
