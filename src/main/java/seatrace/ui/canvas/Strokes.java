package seatrace.ui.canvas;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.image.Image;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Dots;
import seatrace.draw.paint.Painter;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.TextStyle;

/** Records a drawing's paint calls, so that they can be compared with the last frame's and replayed tile by tile. */
final class Strokes implements Painter {
    /** One call to a painter. Equal strokes paint the same pixels. */
    sealed interface Stroke {
        Box bounds();

        void paint(CanvasPainter painter);
    }

    /** A {@code width} of 0 fills it. */
    private record Rectangle(Box box, double radius, int colour, double width, boolean dashed) implements Stroke {
        @Override
        public Box bounds() {
            return box.inset(-width / 2 - 1);
        }

        @Override
        public void paint(CanvasPainter painter) {
            if (width == 0) {
                painter.fill(box, radius, colour);
            } else {
                painter.stroke(box, radius, colour, width, dashed);
            }
        }
    }

    private record Outline(List<Point> points, int colour, double width, boolean dashed) implements Stroke {
        @Override
        public Box bounds() {
            return Box.around(points).inset(-width / 2 - 1);
        }

        @Override
        public void paint(CanvasPainter painter) {
            if (width == 0) {
                painter.fill(points, colour);
            } else {
                painter.stroke(points, colour, width, dashed);
            }
        }
    }

    private record Lettering(String text, double x, double baseline, TextStyle type, int colour) implements Stroke {
        @Override
        public Box bounds() {
            return new Box(x, baseline - type.size(), CanvasPainter.measure(text, type) * 1.05, type.size() * 1.3)
                    .inset(-3);
        }

        @Override
        public void paint(CanvasPainter painter) {
            painter.text(text, x, baseline, type, colour);
        }
    }

    /** {@code edition} changes whenever the image's pixels do. */
    private record Pixels(Image image, int edition, Box bounds) implements Stroke {
        @Override
        public void paint(CanvasPainter painter) {
            painter.image(image, bounds);
        }
    }

    private final List<Stroke> noted = new ArrayList<>();
    private final List<DotRaster> rasters = new ArrayList<>();
    private int rastersUsed;
    private double pixelsAUnit = 1;

    void begin(double renderScale) {
        noted.clear();
        rastersUsed = 0;
        pixelsAUnit = renderScale;
    }

    List<Stroke> noted() {
        return noted;
    }

    @Override
    public void fill(Box box, double radius, int colour) {
        noted.add(new Rectangle(box, radius, colour, 0, false));
    }

    @Override
    public void stroke(Box box, double radius, int colour, double width, boolean dashed) {
        noted.add(new Rectangle(box, radius, colour, width, dashed));
    }

    @Override
    public void fill(List<Point> polygon, int colour) {
        noted.add(new Outline(polygon, colour, 0, false));
    }

    @Override
    public void stroke(List<Point> line, int colour, double width, boolean dashed) {
        noted.add(new Outline(line, colour, width, dashed));
    }

    @Override
    public void text(String text, double x, double baseline, TextStyle type, int colour) {
        noted.add(new Lettering(text, x, baseline, type, colour));
    }

    @Override
    public void fill(Dots dots) {
        if (rastersUsed == rasters.size()) {
            rasters.add(new DotRaster());
        }
        DotRaster raster = rasters.get(rastersUsed++);
        int left = (int) (dots.within().x() * pixelsAUnit);
        int top = (int) (dots.within().y() * pixelsAUnit);
        Image image = raster.paint(dots, pixelsAUnit, left, top);
        noted.add(new Pixels(
                image,
                raster.edition(),
                new Box(left, top, image.getWidth(), image.getHeight()).scaled(1 / pixelsAUnit)));
    }

    @Override
    public double width(String text, TextStyle type) {
        return CanvasPainter.measure(text, type);
    }

    List<DrawnText> texts() {
        return noted.stream()
                .flatMap(stroke -> stroke instanceof Lettering line
                        ? Stream.of(new DrawnText(line.text(), line.x(), line.baseline(), line.type()))
                        : Stream.empty())
                .toList();
    }
}
