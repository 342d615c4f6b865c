package seatrace.ui.canvas;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.AccessibleAttribute;
import javafx.scene.AccessibleRole;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Figure;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.ScaledPainter;

/** A canvas that is painted only when what it shows has changed, and remembers what can be clicked in it. */
public class Surface extends Region {
    private record Painted(Object subject, double width, double height, double scale) {}

    private final Tiles tiles = new Tiles();
    private final Strokes strokes = new Strokes();
    private @Nullable Painted painted;
    private Supplier<String> words = () -> "";
    private List<HitTarget.Spot> spots = List.of();
    private double scale = 1;

    public Surface() {
        getStyleClass().add("pane");
        setAccessibleRole(AccessibleRole.TEXT);
        setFocusTraversable(true);
        getChildren().add(tiles);
    }

    public final void paint(Figure figure, double newScale) {
        Painted wanted = new Painted(figure, getWidth(), getHeight(), newScale);
        if (wanted.equals(painted) || getWidth() < 1 || getHeight() < 1) {
            return;
        }
        painted = wanted;
        scale = newScale;
        words = figure::describe;
        strokes.begin(getScene().getWindow().getRenderScaleX());
        // Scaled here, because the canvas caches glyphs only while it has no scale of its own.
        spots = figure.draw(new ScaledPainter(strokes, scale), new Box(0, 0, getWidth() / scale, getHeight() / scale));
        tiles.show(strokes.noted(), getWidth(), getHeight());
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
    public final String description() {
        return words.get();
    }

    /** What was drawn, in pixels. */
    public final Stream<HitTarget.Spot> spots() {
        return spots.stream().map(spot -> new HitTarget.Spot(spot.box().scaled(scale), spot.target()));
    }

    /** The topmost thing at a pixel. */
    public final Optional<HitTarget.Spot> spotAt(double x, double y) {
        return spots.stream()
                .filter(spot -> spot.box().contains(x / scale, y / scale))
                .reduce((below, above) -> above)
                .map(spot -> new HitTarget.Spot(spot.box().scaled(scale), spot.target()));
    }

    /** Every line of text in the picture, in the order drawn. */
    public final List<DrawnText> texts() {
        return strokes.texts();
    }
}
