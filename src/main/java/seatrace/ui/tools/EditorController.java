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
import seatrace.ui.controls.FileActions;
import seatrace.ui.controls.SqlArea;
import seatrace.ui.controls.Views;

/** The editor and its buttons. */
final class EditorController implements ToolController {
    private final Model model;
    private final FileActions files;
    private final EditorModel editor;
    private final SqlArea area = new SqlArea();
    private String keyShown = "";
    private boolean refreshing;

    @FXML
    private VBox root;

    @FXML
    private ComboBox<EditorModel.FanGroup> group;

    @FXML
    private Button explore;

    @FXML
    private Button revert;

    @FXML
    private Label note;

    @FXML
    private Label checked;

    EditorController(Model model, FileActions files) {
        this.model = model;
        this.files = files;
        editor = model.editor;
    }

    @Override
    public Parent load() {
        Views.load("editor", this);
        VirtualizedScrollPane<SqlArea> scroller = new VirtualizedScrollPane<>(area);
        VBox.setVgrow(scroller, Priority.ALWAYS);
        root.getChildren().add(1, scroller);
        area.textProperty().addListener((value, before, text) -> {
            if (!refreshing) {
                editor.type(text);
            }
        });
        area.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.isShortcutDown() && event.getCode() == KeyCode.ENTER) {
                event.consume();
                run();
            }
        });
        group.getSelectionModel().selectedIndexProperty().addListener((value, before, index) -> {
            if (!refreshing && index.intValue() >= 0) {
                editor.choose(index.intValue());
            }
        });
        return root;
    }

    @Override
    public void refresh(double scale) {
        refreshing = true;
        if (!group.getItems().equals(editor.groups())) {
            group.getItems().setAll(editor.groups());
        }
        group.setValue(editor.group());
        area.setDialect(editor.dialect());
        if (!keyShown.equals(editor.key()) || !area.getText().equals(editor.text())) {
            keyShown = editor.key();
            area.replaceText(editor.text());
            area.moveTo(0);
            area.getUndoManager().forgetHistory();
        }
        refreshing = false;
        EditorModel.ScriptError error = editor.error();
        area.mark(error.line());
        boolean repair = model.judge.isRepair();
        boolean checking = repair && model.explorer.isRunning();
        explore.setText(checking ? "Cancel" : repair ? "Check" : "Try every order");
        boolean failed = model.explorer.hasFailedCheck();
        checked.setText(model.explorer.checkWords());
        Views.show(checked, !checked.getText().isEmpty());
        Views.styleClass(checked, "failed", failed);
        Views.show(note, checked.getText().isEmpty() || !error.message().isEmpty());
        revert.setDisable(!editor.isChanged());
        Views.styleClass(note, "has-error", !error.message().isEmpty());
        note.setText(
                !error.message().isEmpty()
                        ? (error.line() > 0 ? "Line " + error.line() + ": " : "") + error.message()
                        : "The script “" + editor.group().original().name() + "”"
                                + (editor.isChanged()
                                        ? ", with your edits. They are kept until you revert; the original is untouched."
                                        : ". Change anything; the original is untouched."));
    }

    @FXML
    void run() {
        editor.run(() -> model.player.whenReady(model.transport::playOrPause));
    }

    @FXML
    void explore() {
        if (!model.judge.isRepair()) {
            editor.run(() -> {
                model.viewState.openTool(Tool.EXPLORER);
                model.explorer.start();
            });
        } else if (model.explorer.isRunning()) {
            model.explorer.cancel();
        } else {
            editor.run(model.explorer::start);
        }
    }

    /** As an edit like any other, so that undo brings the text back. */
    @FXML
    void revert() {
        area.getUndoManager().preventMerge();
        area.replaceText(editor.original());
    }

    @FXML
    void undo() {
        area.undo();
    }

    @FXML
    void open() {
        files.openScript((file, text) -> {
            editor.noteOpened(file);
            area.getUndoManager().preventMerge();
            area.replaceText(text);
        });
    }

    @FXML
    void save() {
        String name = "my-"
                + editor.group().original().name().replaceFirst("\\.sql$", "").replaceAll("[^\\p{L}\\w-]", "-");
        files.saveText(name, ".sql", area.getText());
    }
}
