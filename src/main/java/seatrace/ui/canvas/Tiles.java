package seatrace.ui.canvas;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Group;
import javafx.scene.canvas.Canvas;
import seatrace.draw.paint.Box;

/**
 * A picture on a grid of small canvases, each painted only when its own part has changed. With software rendering,
 * turning shapes into pixels is most of a frame, and most of a pane is the same as in the last.
 */
final class Tiles extends Group {
    private static final int WIDTH = 256;
    private static final int HEIGHT = 96;

    private final List<List<Strokes.Stroke>> painted = new ArrayList<>();
    private Box size = new Box(0, 0, 0, 0);
    private int columns;
    private int rows;

    Tiles() {
        setManaged(false);
        setMouseTransparent(true);
    }

    void show(List<Strokes.Stroke> strokes, double width, double height) {
        if (size.width() != width || size.height() != height) {
            lay(width, height);
        }
        List<List<Strokes.Stroke>> wanted = Stream.<List<Strokes.Stroke>>generate(ArrayList::new)
                .limit(painted.size())
                .toList();
        for (Strokes.Stroke stroke : strokes) {
            Box bounds = stroke.bounds();
            for (int row = Math.max(0, (int) (bounds.y() / HEIGHT));
                    row < rows && row * HEIGHT < bounds.bottom();
                    row++) {
                for (int column = Math.max(0, (int) (bounds.x() / WIDTH));
                        column < columns && column * WIDTH < bounds.right();
                        column++) {
                    wanted.get(row * columns + column).add(stroke);
                }
            }
        }
        for (int i = 0; i < wanted.size(); i++) {
            if (!wanted.get(i).equals(painted.get(i))) {
                painted.set(i, wanted.get(i));
                CanvasPainter painter =
                        CanvasPainter.cleared((Canvas) getChildren().get(i));
                wanted.get(i).forEach(stroke -> stroke.paint(painter));
            }
        }
    }

    private void lay(double width, double height) {
        size = new Box(0, 0, width, height);
        columns = (int) Math.ceil(width / WIDTH);
        rows = (int) Math.ceil(height / HEIGHT);
        painted.clear();
        getChildren().clear();
        for (int y = 0; y < height; y += HEIGHT) {
            for (int x = 0; x < width; x += WIDTH) {
                Canvas tile = new Canvas(Math.min(WIDTH, width - x), Math.min(HEIGHT, height - y));
                tile.relocate(x, y);
                getChildren().add(tile);
                painted.add(List.of());
            }
        }
    }
}
