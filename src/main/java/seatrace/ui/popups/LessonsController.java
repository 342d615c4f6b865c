package seatrace.ui.popups;

import java.util.List;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;
import seatrace.app.help.LessonIndex;
import seatrace.app.help.LessonIndex.Row;
import seatrace.app.play.LessonPlayer;
import seatrace.app.tasks.BackgroundTasks;
import seatrace.app.tools.ChallengeJudge;
import seatrace.ui.controls.Views;

/** The searchable list of chapters and lessons. */
public final class LessonsController {

    private final LessonPlayer player;
    private final ChallengeJudge judge;
    private final BackgroundTasks tasks;
    private final Runnable close;
    private @Nullable LessonIndex index;

    @FXML
    private TextField search;

    @FXML
    private ListView<Row> list;

    public LessonsController(LessonPlayer player, ChallengeJudge judge, BackgroundTasks tasks, Runnable close) {
        this.player = player;
        this.judge = judge;
        this.tasks = tasks;
        this.close = close;
    }

    @FXML
    void initialize() {
        list.setCellFactory(view -> new RowCell());
        search.textProperty().addListener((value, before, text) -> filter());
        tasks.inParallel(LessonIndex::new, read -> {
            index = read;
            list.setPlaceholder(new Label("No lesson has those words"));
            filter();
            search.requestFocus();
        });
    }

    private void filter() {
        list.getItems().setAll(index == null ? List.of() : index.matching(search.getText()));
        int open = list.getItems().stream()
                .map(Row::id)
                .toList()
                .indexOf(player.lesson().id());
        select(search.getText().isBlank() && open >= 0 ? open : 1);
    }

    private void select(int row) {
        if (row >= 0 && row < list.getItems().size()) {
            list.getSelectionModel().select(row);
            list.scrollTo(Math.max(0, row - 6));
        }
    }

    @FXML
    void key(KeyEvent event) {
        int by = event.getCode() == KeyCode.DOWN ? 1 : event.getCode() == KeyCode.UP ? -1 : 0;
        if (event.getCode() == KeyCode.ENTER) {
            open(list.getSelectionModel().getSelectedItem());
        } else if (by != 0) {
            int next = list.getSelectionModel().getSelectedIndex() + by;
            select(
                    next >= 0
                                    && next < list.getItems().size()
                                    && list.getItems().get(next).isHeading()
                            ? next + by
                            : next);
            event.consume();
        }
    }

    private void open(@Nullable Row row) {
        if (row != null && !row.isHeading()) {
            close.run();
            player.open(row.id());
        }
    }

    private final class RowCell extends ListCell<Row> {
        private final Label id = new Label();

        RowCell() {
            id.getStyleClass().add("lesson-id");
            setOnMouseClicked(event -> open(getItem()));
        }

        @Override
        protected void updateItem(@Nullable Row row, boolean empty) {
            super.updateItem(row, empty);
            boolean heading = row != null && row.isHeading();
            id.setText(row == null ? "" : row.id());
            setText(row == null ? null : row.text() + (judge.hasWon(row.id()) ? "   ✓ won" : ""));
            setGraphic(row == null || heading ? null : id);
            Views.styleClass(this, "heading", heading);
        }
    }
}
