package seatrace.ui.help;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Labeled;
import javafx.scene.shape.Path;
import javafx.scene.text.Text;
import seatrace.app.help.Glossary;
import seatrace.app.help.Topic;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Point;
import seatrace.ui.canvas.DrawnText;
import seatrace.ui.canvas.Surface;

/** Reads the words off the window: those of its controls, and those that any picture drew. */
final class ScreenText {
    /** A term on the screen. {@code box} is the part of it under the pointer, in the scene's pixels. */
    record Term(Topic topic, Box box) {}

    private ScreenText() {}

    /** All that can be seen in a node. */
    static String of(Node node) {
        if (!node.isVisible()) {
            return "";
        }
        if (node instanceof Surface surface) {
            return joined(surface.texts());
        }
        if (node instanceof Text text) {
            return text.getText();
        }
        return node instanceof Parent parent
                ? parent.getChildrenUnmodifiable().stream()
                        .map(ScreenText::of)
                        .filter(text -> !text.isEmpty())
                        .collect(Collectors.joining("\n"))
                : "";
    }

    /** One character stands between two lines: a space if a term may run on from one to the other. */
    private static String joined(List<DrawnText> lines) {
        StringBuilder all = new StringBuilder();
        for (int i = 0; i < lines.size(); i++) {
            all.append(lines.get(i).text())
                    .append(i + 1 < lines.size() && lines.get(i + 1).follows(lines.get(i)) ? ' ' : '\n');
        }
        return all.toString();
    }

    /** The term at a point of the scene, in the node that is there. */
    static Optional<Term> termAt(Node node, Point2D point, Glossary glossary) {
        return terms(node, point, glossary)
                .filter(term -> term.box().contains(point.getX(), point.getY()))
                .findFirst();
    }

    private static Stream<Term> terms(Node node, Point2D point, Glossary glossary) {
        if (!node.isVisible()) {
            return Stream.empty();
        }
        if (node instanceof Surface surface) {
            return drawnTerms(surface, point, glossary);
        }
        if (node instanceof Text text) {
            return glossary.mentions(text.getText()).stream()
                    .flatMap(mention -> IntStream.range(mention.start(), mention.end())
                            .mapToObj(i -> bounds(text, i, i + 1))
                            .filter(letter -> Math.abs(letter.centreY() - point.getY()) <= letter.height() / 2)
                            .reduce((a, b) ->
                                    Box.around(List.of(new Point(a.x(), a.y()), new Point(b.right(), b.bottom()))))
                            .map(box -> new Term(mention.topic(), box))
                            .stream());
        }
        return node instanceof Labeled control
                ? control.getChildrenUnmodifiable().stream().flatMap(child -> terms(child, point, glossary))
                : Stream.empty();
    }

    private static Box bounds(Text text, int start, int end) {
        Path shape = new Path(text.rangeShape(start, end));
        shape.setStrokeWidth(0);
        Bounds bounds = text.localToScene(shape.getLayoutBounds());
        return new Box(bounds.getMinX(), bounds.getMinY(), bounds.getWidth(), bounds.getHeight());
    }

    private static Stream<Term> drawnTerms(Surface surface, Point2D point, Glossary glossary) {
        List<DrawnText> lines = surface.texts();
        Point2D origin = surface.localToScene(0, 0);
        List<Term> terms = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            DrawnText line = lines.get(i);
            if (!line.box(0, line.text().length())
                    .contains(point.getX() - origin.getX(), point.getY() - origin.getY())) {
                continue;
            }
            // A term may begin or end in the lines around this one.
            List<DrawnText> near = lines.subList(Math.max(0, i - 3), Math.min(lines.size(), i + 4));
            int offset = near.subList(0, Math.min(i, 3)).stream()
                    .mapToInt(before -> before.text().length() + 1)
                    .sum();
            for (Glossary.Mention mention : glossary.mentions(joined(near))) {
                int start = Math.max(0, mention.start() - offset);
                int end = Math.min(line.text().length(), mention.end() - offset);
                if (start < end) {
                    Box box = line.box(start, end);
                    terms.add(new Term(
                            mention.topic(),
                            new Box(box.x() + origin.getX(), box.y() + origin.getY(), box.width(), box.height())));
                }
            }
        }
        return terms.stream();
    }
}
