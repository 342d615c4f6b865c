package seatrace.export;

import static java.util.Objects.requireNonNullElse;

import seatrace.draw.paint.Box;
import seatrace.draw.paint.ForwardingPainter;
import seatrace.draw.paint.Painter;
import seatrace.draw.paint.Picture;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.Tone;
import seatrace.draw.paint.Trim;
import seatrace.draw.slide.Panel;
import seatrace.draw.slide.Slide;

/** A slide's one pane by itself, for somebody else's page: no card, title, caption or stamp, and nothing behind it. */
record BarePane(Slide slide) implements Picture {
    @Override
    public double scale(double width, double height) {
        return slide.scale(width, height);
    }

    @Override
    public void draw(Painter painter, double width, double height, boolean transparent) {
        requireNonNullElse(slide.enlarged(), Panel.STEP)
                .draw(
                        new Untrimmed(painter, slide.view().theme().rgb(Tone.PAGE)),
                        new Box(0, 0, width, height).inset(Spacing.TINY),
                        slide.moment(),
                        slide.view());
    }

    /** Leaves out the {@link Trim}, and the parts of a pane that are shaded in the colour of the {@code page}. */
    private record Untrimmed(Painter surface, int page) implements ForwardingPainter {
        @Override
        public void keyed(Object key, Runnable drawing) {
            if (!(key instanceof Trim)) {
                drawing.run();
            }
        }

        @Override
        public void fill(Box box, double radius, int colour) {
            if (colour != page) {
                surface.fill(box, radius, colour);
            }
        }
    }
}
