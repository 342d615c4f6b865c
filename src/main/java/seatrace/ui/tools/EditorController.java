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
import seatrace.app.Tool;
import seatrace.app.ViewState;
import seatrace.app.play.Transport;
import seatrace.app.tools.ChallengeJudge;
import seatrace.app.tools.EditorModel;
import seatrace.app.tools.ExplorerModel;
import seatrace.ui.controls.FileActions;
import seatrace.ui.controls.SqlArea;
import seatrace.ui.controls.Views;

/** The editor and its buttons. */
public final class EditorController implements ToolController {
    private final ExplorerModel explorer;
    private final ChallengeJudge judge;
    private final Transport transport;
    private final ViewState viewState;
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

    public EditorController(
            EditorModel editor,
            ExplorerModel explorer,
            ChallengeJudge judge,
            Transport transport,
            ViewState viewState,
            FileActions files) {
        this.explorer = explorer;
        this.judge = judge;
        this.transport = transport;
        this.viewState = viewState;
        this.files = files;
        this.editor = editor;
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
        boolean repair = judge.isRepair();
        boolean checking = repair && explorer.isRunning();
        explore.setText(checking ? "Cancel" : repair ? "Check" : "Try every order");
        boolean failed = explorer.hasFailedCheck();
        Views.say(checked, explorer.checkWords());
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
        editor.run(transport::playOrPause);
    }

    @FXML
    void explore() {
        if (!judge.isRepair()) {
            editor.run(() -> {
                viewState.openTool(Tool.EXPLORER);
                explorer.start();
            });
        } else if (explorer.isRunning()) {
            explorer.cancel();
        } else {
            editor.run(explorer::start);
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
