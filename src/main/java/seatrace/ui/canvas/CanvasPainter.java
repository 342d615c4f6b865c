package seatrace.ui.canvas;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;
import javafx.scene.shape.StrokeLineCap;
import javafx.scene.shape.StrokeLineJoin;
import javafx.scene.text.Font;
import javafx.scene.text.Text;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Painter;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.TextStyle;

/** Paints on a JavaFX canvas. */
public final class CanvasPainter implements Painter {
    private static final double REFERENCE_SIZE = 100;
    private static final Map<TextStyle.Face, Font> FACES = new EnumMap<>(TextStyle.Face.class);
    private static final Map<TextStyle.Face, float[]> ADVANCES = new EnumMap<>(TextStyle.Face.class);
    private static final Map<TextStyle, Font> FONTS = new HashMap<>();

    private final GraphicsContext canvas;
    private Box visible = new Box(0, 0, Double.MAX_VALUE, Double.MAX_VALUE);

    public CanvasPainter(GraphicsContext canvas) {
        this.canvas = canvas;
        canvas.setImageSmoothing(false);
        canvas.setLineCap(StrokeLineCap.ROUND);
        canvas.setLineJoin(StrokeLineJoin.ROUND);
    }

    /** Call this before a style sheet that names the fonts is loaded. */
    public static void loadFonts() {
        for (TextStyle.Face face : TextStyle.Face.values()) {
            FACES.computeIfAbsent(face, key -> {
                try (InputStream in = face.open()) {
                    return requireNonNullElse(Font.loadFont(in, REFERENCE_SIZE), Font.font(REFERENCE_SIZE));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        }
    }

    /** For a tile: a canvas that shows the part of a larger picture that lies under it. */
    static CanvasPainter cleared(Canvas tile) {
        GraphicsContext graphics = tile.getGraphicsContext2D();
        graphics.setTransform(1, 0, 0, 1, 0, 0);
        graphics.clearRect(0, 0, tile.getWidth(), tile.getHeight());
        graphics.translate(-tile.getLayoutX(), -tile.getLayoutY());
        CanvasPainter painter = new CanvasPainter(graphics);
        painter.visible = new Box(tile.getLayoutX(), tile.getLayoutY(), tile.getWidth(), tile.getHeight());
        return painter;
    }

    void image(Image image, Box box) {
        canvas.drawImage(image, box.x(), box.y(), box.width(), box.height());
    }

    static Color colour(int rgb) {
        return Color.rgb((rgb >> 16) & 255, (rgb >> 8) & 255, rgb & 255);
    }

    @Override
    public void fill(Box box, double radius, int colour) {
        canvas.setFill(colour(colour));
        // In most tiles a pane's background has no rounded corner, and a plain rectangle is far cheaper.
        if (radius <= 0
                || box.inset(radius, -1, radius, -1).contains(visible)
                || box.inset(-1, radius, -1, radius).contains(visible)) {
            canvas.fillRect(box.x(), box.y(), box.width(), box.height());
        } else if (box.width() > visible.width() && box.height() > visible.height()) {
            fillInPieces(box, radius);
        } else {
            canvas.fillRoundRect(box.x(), box.y(), box.width(), box.height(), 2 * radius, 2 * radius);
        }
    }

    /** A curved shape costs by its whole area, so only the corners are drawn as such. */
    private void fillInPieces(Box box, double radius) {
        double across = 2 * radius;
        canvas.fillRect(box.x() + radius, box.y(), box.width() - across, box.height());
        canvas.fillRect(box.x(), box.y() + radius, box.width(), box.height() - across);
        for (double x : new double[] {box.x(), box.right() - across}) {
            for (double y : new double[] {box.y(), box.bottom() - across}) {
                canvas.fillOval(x, y, across, across);
            }
        }
    }

    @Override
    public void fill(List<Point> polygon, int colour) {
        canvas.setFill(colour(colour));
        trace(polygon);
        canvas.fill();
    }

    @Override
    public void stroke(Box box, double radius, int colour, double width, boolean dashed) {
        if (box.inset(radius + width).contains(visible)) {
            return;
        }
        nib(colour, width, dashed);
        canvas.strokeRoundRect(box.x(), box.y(), box.width(), box.height(), 2 * radius, 2 * radius);
    }

    @Override
    public void stroke(List<Point> line, int colour, double width, boolean dashed) {
        Box around = Box.around(line);
        if (!dashed && width <= 2.5 && (around.width() == 0 || around.height() == 0)) {
            fill(around.inset(-width / 2), 0, colour);
            return;
        }
        nib(colour, width, dashed);
        trace(line);
        canvas.stroke();
    }

    @Override
    public void text(String text, double x, double baseline, TextStyle type, int colour) {
        if (FONTS.size() > 500) {
            // Zooming keeps asking for new font sizes, so the cache must not grow without limit.
            FONTS.clear();
        }
        canvas.setFill(colour(colour));
        canvas.setFont(FONTS.computeIfAbsent(type, key -> new Font(face(type).getName(), type.size())));
        canvas.fillText(text, x, baseline);
    }

    @Override
    public double width(String text, TextStyle type) {
        return measure(text, type);
    }

    static double measure(String text, TextStyle type) {
        float[] advances = ADVANCES.computeIfAbsent(type.face(), face -> new float[Character.MAX_VALUE + 1]);
        double width = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (advances[c] == 0) {
                Text glyph = new Text(String.valueOf(c));
                glyph.setFont(face(type));
                advances[c] = (float) Math.max(0.01, glyph.getLayoutBounds().getWidth());
            }
            width += advances[c];
        }
        return width * type.size() / REFERENCE_SIZE;
    }

    private static Font face(TextStyle type) {
        return requireNonNull(FACES.get(type.face()));
    }

    private void nib(int colour, double width, boolean dashed) {
        canvas.setStroke(colour(colour));
        canvas.setLineWidth(width);
        canvas.setLineDashes(dashed ? new double[] {Painter.dash(width), Painter.gap(width)} : new double[0]);
    }

    private void trace(List<Point> points) {
        canvas.beginPath();
        canvas.moveTo(points.get(0).x(), points.get(0).y());
        for (Point point : points.subList(1, points.size())) {
            canvas.lineTo(point.x(), point.y());
        }
    }
}
