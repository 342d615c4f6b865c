package seatrace.export;

import java.awt.Shape;
import java.awt.geom.PathIterator;
import java.util.Arrays;
import java.util.StringJoiner;
import java.util.function.BiConsumer;

/** Java2D's shapes as the paths of SVG and PDF, which both have lines and cubic curves. */
final class Outlines {
    private Outlines() {}

    static String svg(Shape shape) {
        StringBuilder path = new StringBuilder();
        walk(shape, (step, points) -> path.append(step.svg).append(points));
        return path.toString();
    }

    static String pdf(Shape shape) {
        StringBuilder path = new StringBuilder();
        walk(
                shape,
                (step, points) ->
                        path.append(points).append(' ').append(step.pdf).append(' '));
        return path.toString();
    }

    private enum Step {
        MOVE('M', 'm'),
        LINE('L', 'l'),
        CURVE('C', 'c'),
        CLOSE('Z', 'h');

        final char svg;
        final char pdf;

        Step(char svg, char pdf) {
            this.svg = svg;
            this.pdf = pdf;
        }
    }

    private static void walk(Shape shape, BiConsumer<Step, String> each) {
        double[] at = new double[6];
        double x = 0;
        double y = 0;
        for (PathIterator path = shape.getPathIterator(null); !path.isDone(); path.next()) {
            int kind = path.currentSegment(at);
            double[] points =
                    switch (kind) {
                        case PathIterator.SEG_CLOSE -> new double[0];
                        case PathIterator.SEG_CUBICTO -> at;
                        case PathIterator.SEG_QUADTO ->
                            new double[] {
                                (x + 2 * at[0]) / 3,
                                (y + 2 * at[1]) / 3,
                                (at[2] + 2 * at[0]) / 3,
                                (at[3] + 2 * at[1]) / 3,
                                at[2],
                                at[3]
                            };
                        default -> Arrays.copyOf(at, 2);
                    };
            Step step =
                    switch (kind) {
                        case PathIterator.SEG_MOVETO -> Step.MOVE;
                        case PathIterator.SEG_LINETO -> Step.LINE;
                        case PathIterator.SEG_CLOSE -> Step.CLOSE;
                        default -> Step.CURVE;
                    };
            StringJoiner numbers = new StringJoiner(" ");
            for (double point : points) {
                numbers.add(Markup.number(point));
            }
            each.accept(step, numbers.toString());
            if (points.length > 0) {
                x = points[points.length - 2];
                y = points[points.length - 1];
            }
        }
    }
}
