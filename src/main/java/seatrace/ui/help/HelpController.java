package seatrace.ui.help;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;
import seatrace.app.help.HelpModel;
import seatrace.app.help.Topic;
import seatrace.ui.controls.Views;

/** The search field, the list of topics and the topic on show. The field keeps the focus, and its keys work the rest. */
final class HelpController {
    /** A topic, or with none the heading of a section. */
    private record Line(String text, @Nullable Topic topic) {}

    private final HelpModel help;
    private List<HelpModel.Row> listed = List.of();
    private List<Object> onPage = List.of();

    @FXML
    private TextField words;

    @FXML
    private ListView<Line> topics;

    @FXML
    private Label nothing;

    @FXML
    private ScrollPane page;

    HelpController(HelpModel help) {
        this.help = help;
    }

    @FXML
    void initialize() {
        topics.setCellFactory(view -> new LineCell());
        words.textProperty().addListener((value, before, text) -> {
            if (!text.equals(help.query())) {
                help.search(text);
            }
        });
    }

    @SuppressWarnings("ReferenceEquality") // Asked every frame; the list is replaced, never changed.
    void refresh() {
        if (!words.getText().equals(help.query())) {
            words.setText(help.query());
        }
        words.requestFocus();
        nothing.setText(help.manual().isPresent() ? "Nothing has those words" : "Reading the help…");
        if (listed != help.rows()) {
            listed = help.rows();
            list();
        }
        Topic topic = help.shown().orElse(null);
        Line selected = topics.getSelectionModel().getSelectedItem();
        if (topic != null && (selected == null || selected.topic() != topic)) {
            select(topics.getItems().stream().map(Line::topic).toList().indexOf(topic));
        }
        List<Object> wanted = List.of(topic == null ? "" : topic.id(), help.query());
        if (!wanted.equals(onPage)) {
            onPage = wanted;
            page.setContent(null);
            if (topic != null) {
                help.manual().ifPresent(manual -> turnTo(new TopicView(topic, manual, help.query(), help::show)));
            }
        }
    }

    private void list() {
        List<Line> lines = new ArrayList<>();
        String section = "";
        for (HelpModel.Row row : listed) {
            if (!row.section().equals(section)) {
                section = row.section();
                lines.add(new Line(section, null));
            }
            Topic topic = row.topic();
            lines.add(new Line(
                    topic.title()
                            + (section.isEmpty()
                                            && !topic.isTerm()
                                            && !topic.page().equals(topic.title())
                                    ? " · " + topic.page()
                                    : ""),
                    topic));
        }
        topics.getItems().setAll(lines);
        topics.getSelectionModel().clearSelection();
    }

    private void turnTo(TopicView view) {
        page.setContent(view);
        page.applyCss();
        page.layout();
        double top = view.firstMatch()
                .map(match -> view.sceneToLocal(match.localToScene(0, 0)).getY())
                .orElse(0.0);
        page.setVvalue(0);
        scroll(top - page.getHeight() / 2);
    }

    private void scroll(double pixels) {
        double hidden = page.getContent() == null
                ? 0
                : page.getContent().getLayoutBounds().getHeight()
                        - page.getViewportBounds().getHeight();
        if (hidden > 0) {
            page.setVvalue(Math.max(0, Math.min(1, page.getVvalue() + pixels / hidden)));
        }
    }

    private void select(int index) {
        topics.getSelectionModel().clearSelection();
        if (index >= 0) {
            topics.getSelectionModel().select(index);
            topics.scrollTo(Math.max(0, index - 12));
        }
    }

    private void move(int by) {
        for (int i = topics.getSelectionModel().getSelectedIndex() + by;
                i >= 0 && i < topics.getItems().size();
                i += by) {
            Topic topic = topics.getItems().get(i).topic();
            if (topic != null) {
                select(i);
                help.show(topic);
                return;
            }
        }
    }

    /** Takes the keys that are not for the search field. */
    void key(KeyEvent event) {
        switch (event.getCode()) {
            case DOWN -> move(1);
            case UP -> move(-1);
            case PAGE_DOWN -> scroll(page.getHeight() * 0.8);
            case PAGE_UP -> scroll(-page.getHeight() * 0.8);
            case ESCAPE, F1 -> close();
            case TAB, ENTER -> {}
            default -> {
                return;
            }
        }
        event.consume();
    }

    @FXML
    void close() {
        help.close();
    }

    @FXML
    void clickOutside(MouseEvent event) {
        if (event.getTarget().equals(event.getSource())) {
            close();
        }
    }

    private final class LineCell extends ListCell<Line> {
        LineCell() {
            setPrefWidth(0);
            setOnMousePressed(
                    event -> Optional.ofNullable(getItem()).map(Line::topic).ifPresent(help::show));
        }

        @Override
        protected void updateItem(@Nullable Line line, boolean empty) {
            super.updateItem(line, empty);
            setText(line == null ? null : line.text());
            Views.styleClass(this, "heading", line != null && line.topic() == null);
        }
    }
}
