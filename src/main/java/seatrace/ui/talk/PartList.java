package seatrace.ui.talk;

import java.util.stream.Stream;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import seatrace.app.talk.Estimate;
import seatrace.app.talk.PartRow;
import seatrace.app.talk.TalkEditor;
import seatrace.app.talk.TalkFile;
import seatrace.io.Words;
import seatrace.ui.controls.Views;

/** A talk's parts. A click shows one, a double click edits it, and dragging moves it. */
final class PartList extends ListView<PartRow> {
    private final TalkEditor editor;
    private final TalkActions actions;
    private final Label total = new Label();
    private @Nullable TalkFile shown;
    private boolean refreshing;

    PartList(TalkEditor editor, TalkActions actions) {
        this.actions = actions;
        this.editor = editor;
        setId("partList");
        total.setId("talkLength");
        setAccessibleText("The parts of the talk");
        setCellFactory(view -> new PartCell());
        getSelectionModel().selectedIndexProperty().addListener((value, before, index) -> {
            if (!refreshing && index.intValue() >= 0) {
                editor.select(index.intValue());
            }
        });
        addEventFilter(KeyEvent.KEY_PRESSED, this::key);
    }

    /** The line that sums the list up. */
    Label total() {
        return total;
    }

    @SuppressWarnings("ReferenceEquality") // Each reading of the file is a new one, and comparing whole talks is slow.
    void refresh(TalkFile file) {
        refreshing = true;
        if (file != shown) {
            shown = file;
            Estimate estimate = new Estimate(file.talk());
            getItems().setAll(PartRow.of(file, estimate));
            total.setText(Words.count(getItems().size(), "part") + ", about " + Estimate.minutes(estimate.total()));
        }
        if (getSelectionModel().getSelectedIndex() != editor.selected()) {
            getSelectionModel().select(editor.selected());
            if (lookup(".virtual-flow") instanceof VirtualFlow<?> flow) {
                layout();
                flow.scrollTo(editor.selected());
            }
        }
        refreshing = false;
    }

    private void key(KeyEvent event) {
        KeyCode code = event.getCode();
        if (event.isAltDown() && (code == KeyCode.UP || code == KeyCode.DOWN)) {
            actions.change(() -> editor.move(code == KeyCode.UP ? -1 : 1));
        } else if (code == KeyCode.DELETE) {
            actions.change(editor::remove);
        } else if (code == KeyCode.ENTER) {
            editor.show();
        } else {
            return;
        }
        event.consume();
    }

    private final class PartCell extends ListCell<PartRow> {
        private final Label number = new Label();
        private final Label title = new Label();
        private final Label detail = new Label();
        private final Label time = new Label();
        private final HBox row = new HBox(number, new VBox(title, detail), time);

        PartCell() {
            number.getStyleClass().add("part-number");
            title.getStyleClass().add("part-title");
            detail.getStyleClass().add("part-detail");
            time.getStyleClass().add("part-time");
            time.setMinWidth(USE_PREF_SIZE);
            Stream.of(title, detail).forEach(label -> {
                label.setWrapText(true);
                // The list is narrow, and it is the end of a row that names its variants.
                label.prefWidthProperty().bind(PartList.this.widthProperty().multiply(0.68));
            });
            setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
            setPrefWidth(0);
            setOnMouseClicked(event -> {
                if (!isEmpty() && event.isStillSincePress()) {
                    if (event.getClickCount() > 1) {
                        editor.edit();
                    } else {
                        editor.show();
                    }
                }
            });
            setOnDragDetected(event -> {
                if (!isEmpty()) {
                    startFullDrag();
                }
            });
            setOnMouseDragEntered(event -> mark(distance()));
            setOnMouseDragExited(event -> mark(0));
            setOnMouseDragReleased(event -> {
                int by = distance();
                mark(0);
                if (by != 0) {
                    actions.change(() -> editor.move(by));
                }
            });
        }

        private int distance() {
            return Math.min(getIndex(), getItems().size() - 1) - editor.selected();
        }

        /** Draws a line where the dragged part would go. */
        private void mark(int by) {
            Views.styleClass(this, "drop-above", by < 0);
            Views.styleClass(this, "drop-below", by > 0 && !isEmpty());
        }

        @Override
        protected void updateItem(@Nullable PartRow part, boolean empty) {
            super.updateItem(part, empty);
            setGraphic(part == null ? null : row);
            setAccessibleText(part == null ? null : part.title() + ". " + part.detail() + ". About " + part.time());
            if (part != null) {
                number.setText(String.valueOf(part.number()));
                title.setText(part.title());
                detail.setText(part.detail());
                time.setText(part.time());
            }
        }
    }
}
