package seatrace.draw.scene;

import java.util.List;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.TextStyle;
import seatrace.io.PhotoPixels;

/** Something in a scene. Equal marks paint the same pixels. */
public sealed interface Mark permits Mark.Group, Mark.Rectangle, Mark.Outline, Mark.Lettering, Mark.Photograph, Specks {
    /** Nothing of it is painted outside this. */
    Box bounds();

    /** What it is known by from one frame to the next. A shape that was given no key is its own. */
    default Object key() {
        return this;
    }

    /** The marks of one thing, such as a seat or a fan, from the bottom up. There is at least one. */
    record Group(Object key, List<Mark> marks, Box bounds) implements Mark {
        static Group of(Object key, List<Mark> marks) {
            Box bounds = marks.get(0).bounds();
            for (int i = 1; i < marks.size(); i++) {
                bounds = bounds.union(marks.get(i).bounds());
            }
            return new Group(key, marks, bounds);
        }
    }

    /** A box with round corners. A {@code line} of 0 fills it, and any other is the width of its border. */
    record Rectangle(Box box, double radius, int colour, double line, boolean dashed) implements Mark {
        @Override
        public Box bounds() {
            return line == 0 ? box : box.inset(-line / 2);
        }
    }

    /** A filled polygon if {@code line} is 0, and otherwise a line of that width through the points. */
    record Outline(List<Point> points, int colour, double line, boolean dashed) implements Mark {
        @Override
        public Box bounds() {
            return Box.around(points).inset(-line / 2);
        }
    }

    record Photograph(Box bounds, PhotoPixels pixels) implements Mark {}

    /** A line of text. */
    record Lettering(String text, double x, double baseline, double width, TextStyle style, int colour)
            implements Mark {
        /** With room for accents, tails and letters that lean out. */
        @Override
        public Box bounds() {
            double size = style.size();
            return new Box(x - 0.2 * size, baseline - 1.2 * size, width + 0.4 * size, 1.7 * size);
        }

        /** The room that its capitals take, which no other text may share. */
        public Box body() {
            return new Box(x, baseline - style.size() * 0.73, width, style.size() * 0.85);
        }
    }
}
