package seatrace.ui.tools;

import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.fxmisc.flowless.VirtualizedScrollPane;
import seatrace.app.Model;
import seatrace.app.Tool;
import seatrace.app.tools.EditorModel;
import seatrace.io.TextFiles;
import seatrace.ui.controls.FilePicker;
import seatrace.ui.controls.SqlArea;
import seatrace.ui.controls.Views;

/** The editor and its buttons. */
final class EditorController implements Tool.Controller {
    private final Model model;
    private final FilePicker picker;
    private final EditorModel editing;
    private final SqlArea area = new SqlArea();
    private String keyShown = "";
    private boolean refreshing;

    @FXML
    private VBox root;

    @FXML
    private ComboBox<EditorModel.Subject> subject;

    @FXML
    private Button explore;

    @FXML
    private Button revert;

    @FXML
    private Label note;

    EditorController(Model model, FilePicker picker) {
        this.model = model;
        this.picker = picker;
        editing = model.editing;
    }

    @Override
    public Parent load() {
        Views.load("editor", this);
        VirtualizedScrollPane<SqlArea> scroller = new VirtualizedScrollPane<>(area);
        VBox.setVgrow(scroller, Priority.ALWAYS);
        root.getChildren().add(1, scroller);
        area.textProperty().addListener((value, before, text) -> {
            if (!refreshing) {
                editing.type(text);
            }
        });
        area.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.isShortcutDown() && event.getCode() == KeyCode.ENTER) {
                event.consume();
                run();
            }
        });
        subject.getSelectionModel().selectedIndexProperty().addListener((value, before, index) -> {
            if (!refreshing && index.intValue() >= 0) {
                editing.choose(index.intValue());
            }
        });
        return root;
    }

    @Override
    public void refresh(double scale) {
        refreshing = true;
        if (!subject.getItems().equals(editing.subjects())) {
            subject.getItems().setAll(editing.subjects());
        }
        subject.setValue(editing.subject());
        if (!keyShown.equals(editing.key()) || !area.getText().equals(editing.text())) {
            keyShown = editing.key();
            area.replaceText(editing.text());
            area.moveTo(0);
            area.getUndoManager().forgetHistory();
        }
        refreshing = false;
        EditorModel.ScriptError fault = editing.fault();
        area.mark(fault.line());
        explore.setText(model.contest.isRepair() ? "Check" : "Try every order");
        revert.setDisable(!editing.isChanged());
        Views.styleClass(note, "at-fault", !fault.message().isEmpty());
        note.setText(
                !fault.message().isEmpty()
                        ? (fault.line() > 0 ? "Line " + fault.line() + ": " : "") + fault.message()
                        : "The script “" + editing.subject().original().name() + "”"
                                + (editing.isChanged()
                                        ? ", with your edits. They are kept until you revert; the original is untouched."
                                        : ". Change anything; the original is untouched."));
    }

    @FXML
    void run() {
        editing.run(() -> model.session.whenReady(model.transport::playOrPause));
    }

    @FXML
    void explore() {
        editing.run(() -> {
            model.focus.tool = Tool.EXPLORER;
            model.exploring.start();
        });
    }

    /** As an edit like any other, so that undo brings the text back. */
    @FXML
    void revert() {
        area.getUndoManager().preventMerge();
        area.replaceText(editing.original());
    }

    @FXML
    void undo() {
        area.undo();
    }

    @FXML
    void open() {
        picker.toOpen("SQL scripts", ".sql")
                .ifPresent(file -> model.backstage.onNewThread(() -> TextFiles.read(file), text -> {
                    editing.noteOpened(file);
                    area.getUndoManager().preventMerge();
                    area.replaceText(text);
                }));
    }

    @FXML
    void save() {
        String name = "my-"
                + editing.subject()
                        .original()
                        .name()
                        .replaceFirst("\\.sql$", "")
                        .replaceAll("[^\\p{L}\\w-]", "-");
        picker.toSave(name, ".sql").ifPresent(file -> model.saveText(file, area.getText()));
    }
}
