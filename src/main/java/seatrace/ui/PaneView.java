package seatrace.ui;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.AccessibleAttribute;
import javafx.scene.AccessibleRole;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import seatrace.draw.Box;
import seatrace.draw.Panel;
import seatrace.draw.Target;
import seatrace.draw.View;
import seatrace.trace.Moment;

/** One pane on its own canvas, painted only when what it shows has changed. */
final class PaneView extends Region {
    /** All that a picture depends on. */
    private record Picture(Moment moment, long traceEnd, View view, double width, double height, double scale) {}

    private final Panel panel;
    private final Canvas canvas = new Canvas();
    private final CanvasPainter painter = new CanvasPainter(canvas.getGraphicsContext2D());
    private @Nullable Picture painted;
    private List<Target.Spot> spots = List.of();
    private double scale = 1;

    PaneView(Panel panel) {
        this.panel = panel;
        setId(panel + "-pane");
        getStyleClass().add("pane");
        setAccessibleRole(AccessibleRole.TEXT);
        setFocusTraversable(panel != Panel.STAMP);
        canvas.setManaged(false);
        getChildren().add(canvas);
    }

    Panel panel() {
        return panel;
    }

    void paint(Moment moment, View view, double newScale) {
        Picture picture = new Picture(moment, moment.history().end(), view, getWidth(), getHeight(), newScale);
        if (picture.equals(painted) || getWidth() < 1 || getHeight() < 1) {
            return;
        }
        painted = picture;
        scale = newScale;
        canvas.setWidth(getWidth());
        canvas.setHeight(getHeight());
        GraphicsContext graphics = canvas.getGraphicsContext2D();
        graphics.setTransform(1, 0, 0, 1, 0, 0);
        graphics.clearRect(0, 0, getWidth(), getHeight());
        graphics.scale(scale, scale);
        spots = panel.draw(painter, new Box(0, 0, getWidth() / scale, getHeight() / scale), moment, view);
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
    String description() {
        return painted == null ? "" : panel.describe(painted.moment(), painted.view());
    }

    /** What was drawn, in pixels. */
    Stream<Target.Spot> spots() {
        return spots.stream().map(spot -> new Target.Spot(spot.box().scaled(scale), spot.target()));
    }

    /** The topmost thing at a pixel. */
    Optional<Target.Spot> spotAt(double x, double y) {
        return spots().filter(spot -> spot.box().contains(x, y)).reduce((below, above) -> above);
    }
}
