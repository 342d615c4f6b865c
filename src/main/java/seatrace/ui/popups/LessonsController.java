package seatrace.ui.popups;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;
import seatrace.app.play.LessonPlayer;
import seatrace.app.tasks.BackgroundTasks;
import seatrace.app.tools.ChallengeJudge;
import seatrace.scenario.files.Library;
import seatrace.ui.controls.Views;

/** The searchable list of chapters and lessons. */
public final class LessonsController {
    /** A lesson, or with no id the heading of a chapter. */
    record Row(String id, String text, String searchable) {}

    private final LessonPlayer player;
    private final ChallengeJudge judge;
    private final BackgroundTasks tasks;
    private final Runnable close;
    private List<Row> all = List.of();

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
        tasks.inParallel(LessonsController::read, rows -> {
            all = rows;
            list.setPlaceholder(new Label("No lesson has those words"));
            filter();
            search.requestFocus();
        });
    }

    /** A lesson is found by its chapter and by any word in its file, so "NOWAIT" and "40001" work. */
    static List<Row> read() {
        List<Row> rows = new ArrayList<>();
        for (Library.Chapter chapter : Library.chapters()) {
            rows.add(new Row("", chapter.title(), ""));
            for (String id : chapter.lessons()) {
                rows.add(new Row(
                        id,
                        Library.open(id).title(),
                        (chapter.title() + " " + id + " " + Library.source(id)).toLowerCase(Locale.ROOT)));
            }
        }
        return rows;
    }

    static List<Row> matching(List<Row> rows, String query) {
        List<String> words = List.of(query.toLowerCase(Locale.ROOT).strip().split("\\s+", -1));
        List<Row> found = rows.stream()
                .filter(row -> row.id().isEmpty() || words.stream().allMatch(row.searchable()::contains))
                .toList();
        return IntStream.range(0, found.size())
                .filter(i -> !found.get(i).id().isEmpty()
                        || (i + 1 < found.size() && !found.get(i + 1).id().isEmpty()))
                .mapToObj(found::get)
                .toList();
    }

    private void filter() {
        list.getItems().setAll(matching(all, search.getText()));
        int open = list.getItems().stream()
                .map(Row::id)
                .toList()
                .indexOf(player.lesson().id());
        select(search.getText().isBlank() && open >= 0 ? open : 1);
    }

    private void select(int index) {
        if (index >= 0 && index < list.getItems().size()) {
            list.getSelectionModel().select(index);
            list.scrollTo(Math.max(0, index - 6));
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
                                    && list.getItems().get(next).id().isEmpty()
                            ? next + by
                            : next);
            event.consume();
        }
    }

    private void open(@Nullable Row row) {
        if (row != null && !row.id().isEmpty()) {
            close.run();
            player.open(row.id(), false);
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
            boolean heading = row != null && row.id().isEmpty();
            id.setText(row == null ? "" : row.id());
            setText(row == null ? null : row.text() + (judge.hasWon(row.id()) ? "   ✓ won" : ""));
            setGraphic(row == null || heading ? null : id);
            Views.styleClass(this, "heading", heading);
        }
    }
}
