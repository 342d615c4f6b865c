package seatrace.ui;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.AccessibleAttribute;
import javafx.scene.AccessibleRole;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import seatrace.draw.Box;
import seatrace.draw.Figure;
import seatrace.draw.Target;

/** A canvas that is painted only when what it shows has changed, and remembers what can be clicked in it. */
class Surface extends Region {
    private record Painted(Object subject, double width, double height, double scale) {}

    private final Canvas canvas = new Canvas();
    private final CanvasPainter painter = new CanvasPainter(canvas.getGraphicsContext2D());
    private @Nullable Painted painted;
    private Supplier<String> words = () -> "";
    private List<Target.Spot> spots = List.of();
    private double scale = 1;

    Surface() {
        getStyleClass().add("pane");
        setAccessibleRole(AccessibleRole.TEXT);
        setFocusTraversable(true);
        canvas.setManaged(false);
        getChildren().add(canvas);
    }

    final void paint(Figure figure, double newScale) {
        Painted wanted = new Painted(figure, getWidth(), getHeight(), newScale);
        if (wanted.equals(painted) || getWidth() < 1 || getHeight() < 1) {
            return;
        }
        painted = wanted;
        scale = newScale;
        words = figure::describe;
        canvas.setWidth(getWidth());
        canvas.setHeight(getHeight());
        GraphicsContext graphics = canvas.getGraphicsContext2D();
        graphics.setTransform(1, 0, 0, 1, 0, 0);
        graphics.clearRect(0, 0, getWidth(), getHeight());
        graphics.scale(scale, scale);
painter.begin(scale * getScene().getWindow().getRenderScaleX());
        spots = figure.draw(painter, new Box(0, 0, getWidth() / scale, getHeight() / scale));
        if (isFocused()) {
            notifyAccessibleAttributeChanged(AccessibleAttribute.TEXT);
        }
    }

    @Override
    public Object queryAccessibleAttribute(AccessibleAttribute attribute, Object... parameters) {
        return attribute == AccessibleAttribute.TEXT
                ? description()
                : super.queryAccessibleAttribute(attribute, parameters);
    }

    /** The picture in words. */
    final String description() {
        return words.get();
    }

    /** What was drawn, in pixels. */
    final Stream<Target.Spot> spots() {
        return spots.stream().map(spot -> new Target.Spot(spot.box().scaled(scale), spot.target()));
    }

    /** The topmost thing at a pixel. */
    final Optional<Target.Spot> spotAt(double x, double y) {
        return spots.stream()
                .filter(spot -> spot.box().contains(x / scale, y / scale))
                .reduce((below, above) -> above)
                .map(spot -> new Target.Spot(spot.box().scaled(scale), spot.target()));
    }
}
