package seatrace.draw.scene;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Dots;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Painter;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.TextStyle;
import seatrace.io.PhotoPixels;

/** Turns drawings into scenes, frame after frame. A still part whose inputs are those of the last frame is not drawn again. */
public final class SceneMaker {
    /** The key of a part whose own key was already taken by another beside it. */
    private record Again(Object key, int place) {}

    /** What is remembered of a keyed drawing. Keys need only differ among the parts of one part. */
    private static final class Part {
        final @Nullable Object inputs;
        final List<Mark> marks = new ArrayList<>();
        final Map<Object, Part> parts = new HashMap<>();
        Mark.@Nullable Group group;

        Part(@Nullable Object inputs) {
            this.inputs = inputs;
        }
    }

    private final ToDoubleBiFunction<String, TextStyle> widths;
    private @Nullable Part last;

    public SceneMaker(ToDoubleBiFunction<String, TextStyle> widths) {
        this.widths = widths;
    }

    /** {@code drawing} returns what can be clicked. */
    public Scene make(Function<Painter, List<HitTarget.Spot>> drawing) {
        Part whole = new Part(null);
        List<HitTarget.Spot> spots = drawing.apply(new Pen(whole, last));
        last = whole;
        return new Scene(whole.marks, spots);
    }

    private final class Pen implements Painter {
        private Part open;

        /** The open part, as it was in the last frame. */
        private @Nullable Part before;

        Pen(Part open, @Nullable Part before) {
            this.open = open;
            this.before = before;
        }

        @Override
        public void keyed(Object key, Runnable drawing) {
            part(key, null, drawing);
        }

        @Override
        public void still(Object key, Object inputs, Runnable drawing) {
            part(key, inputs, drawing);
        }

        private void part(Object given, @Nullable Object inputs, Runnable drawing) {
            Object key = open.parts.containsKey(given) ? new Again(given, open.parts.size()) : given;
            Part part = before == null ? null : before.parts.get(key);
            if (part == null || inputs == null || !inputs.equals(part.inputs)) {
                Part outer = open;
                Part outerBefore = before;
                before = part;
                part = new Part(inputs);
                open = part;
                drawing.run();
                open = outer;
                before = outerBefore;
                part.group = part.marks.isEmpty() ? null : Mark.Group.of(key, part.marks);
            }
            open.parts.put(key, part);
            if (part.group != null) {
                open.marks.add(part.group);
            }
        }

        @Override
        public void fill(Dots dots) {
            still(Dots.class, List.of(dots.key(), dots.within(), dots.size()), () -> {
                int expected = before != null && before.marks.get(0) instanceof Specks specks ? specks.count() : 0;
                open.marks.add(new Specks(dots, expected));
            });
        }

        @Override
        public void fill(Box box, double radius, int colour) {
            if (box.width() > 0 && box.height() > 0) {
                add(new Mark.Rectangle(box, radius, colour, 0, false));
            }
        }

        @Override
        public void stroke(Box box, double radius, int colour, double width, boolean dashed) {
            if (width > 0 && box.width() >= 0 && box.height() >= 0) {
                add(new Mark.Rectangle(box, radius, colour, width, dashed));
            }
        }

        @Override
        public void fill(List<Point> polygon, int colour) {
            add(new Mark.Outline(List.copyOf(polygon), colour, 0, false));
        }

        @Override
        public void stroke(List<Point> line, int colour, double width, boolean dashed) {
            if (width > 0) {
                add(new Mark.Outline(List.copyOf(line), colour, width, dashed));
            }
        }

        @Override
        public void text(String text, double x, double baseline, TextStyle style, int colour) {
            if (!text.isEmpty() && style.size() > 0) {
                add(new Mark.Lettering(text, x, baseline, width(text, style), style, colour));
            }
        }

        /** A shape that is nowhere, as after a division by zero, would spoil the bounds of its group. */
        private void add(Mark shape) {
            Box bounds = shape.bounds();
            if (Double.isFinite(bounds.right() + bounds.bottom())) {
                open.marks.add(shape);
            }
        }

        @Override
        public void photo(Box box, PhotoPixels pixels, String alt) {
            add(new Mark.Photograph(box, pixels));
        }

        @Override
        public double width(String text, TextStyle style) {
            return widths.applyAsDouble(text, style);
        }
    }
}
