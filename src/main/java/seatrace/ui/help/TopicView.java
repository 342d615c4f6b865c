package seatrace.ui.help;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import seatrace.app.help.Manual;
import seatrace.app.help.TextSearch;
import seatrace.app.help.Topic;
import seatrace.io.Block;

/** Sets out one topic, and marks the parts that have the words searched for. */
final class TopicView extends VBox {
    private final Manual manual;
    private final String query;
    private final Consumer<Topic> follow;
    private final List<Node> matches = new ArrayList<>();

    TopicView(Topic topic, Manual manual, String query, Consumer<Topic> follow) {
        this.manual = manual;
        this.query = TextSearch.matches(topic.title(), query) ? "" : query;
        this.follow = follow;
        getStyleClass().add("topic");
        Label page = new Label(topic.page());
        page.getStyleClass().add("muted");
        Label title = new Label(topic.title());
        title.setId("topicTitle");
        getChildren().add(topic.page().equals(topic.title()) ? title : new VBox(page, title));
        topic.blocks().forEach(block -> getChildren().add(block(block)));
    }

    Optional<Node> firstMatch() {
        return matches.stream().findFirst();
    }

    private Node block(Block block) {
        if (block instanceof Block.Table table) {
            return table(table);
        }
        if (block instanceof Block.Paragraph paragraph) {
            return paragraph(paragraph);
        }
        TextFlow code = new TextFlow(text(new Block.Span(block.plain(), Block.Span.Style.CODE, "")));
        code.getStyleClass().add("listing");
        return code;
    }

    private TextFlow paragraph(Block.Paragraph paragraph) {
        TextFlow flow = new TextFlow();
        if (!paragraph.bullet().isEmpty()) {
            flow.getChildren().add(text(new Block.Span(paragraph.bullet() + "  ", Block.Span.Style.STRONG, "")));
        }
        paragraph.spans().forEach(span -> flow.getChildren().add(text(span)));
        if (TextSearch.matches(paragraph.plain(), query)) {
            flow.getStyleClass().add("found");
            matches.add(flow);
        }
        return flow;
    }

    private Text text(Block.Span span) {
        Text text = new Text(span.text());
        text.getStyleClass().addAll("span", span.style().name().toLowerCase(Locale.ROOT) + "-span");
        manual.topic(span.link()).ifPresent(target -> {
            text.getStyleClass().add("link");
            text.setOnMouseClicked(event -> follow.accept(target));
        });
        return text;
    }

    private Node table(Block.Table table) {
        GridPane grid = new GridPane();
        // By the square root, so that a column of long sentences leaves the short ones room.
        double[] shares = IntStream.range(0, table.rows().get(0).size())
                .mapToDouble(column -> Math.sqrt(table.rows().stream()
                                .mapToInt(row -> row.get(column).plain().length())
                                .max()
                                .orElse(0)
                        + 1.0))
                .toArray();
        for (double share : shares) {
            ColumnConstraints column = new ColumnConstraints();
            column.setPercentWidth(100 * share / DoubleStream.of(shares).sum());
            grid.getColumnConstraints().add(column);
        }
        for (int row = 0; row < table.rows().size(); row++) {
            for (int column = 0; column < shares.length; column++) {
                TextFlow cell = paragraph(table.rows().get(row).get(column));
                cell.getStyleClass().add(row == 0 ? "table-head" : "table-body");
                grid.add(cell, column, row);
            }
        }
        return grid;
    }
}
