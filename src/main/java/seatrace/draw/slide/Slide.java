package seatrace.draw.slide;

import org.jspecify.annotations.Nullable;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Painter;
import seatrace.draw.paint.Picture;
import seatrace.draw.paint.Theme;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.View;
import seatrace.trace.history.Moment;

/**
 * One picture without controls: a whole view, or {@code only} one pane.
 *
 * @param detail what is open under the stage; null for what the step calls for
 */
public record Slide(
        Moment moment,
        View view,
        @Nullable Panel only,
        @Nullable Detail detail) implements Picture {
    public static Slide of(Moment moment, Theme theme, @Nullable Panel only) {
        return new Slide(moment, View.replay(theme), only, null);
    }

    public Slide at(long time) {
        return new Slide(moment.history().at(time), view, only, detail);
    }

    public Slide with(Detail open) {
        return new Slide(moment, view, only, open);
    }

    public Slide withHeat(boolean on) {
        return new Slide(moment, view.withHeat(on), only, detail);
    }

    /** The one pane on show: the one that was asked for, or else the scenario's focus. Null for all of them. */
    public @Nullable Panel enlarged() {
        return only != null ? only : Panel.inFocus(moment);
    }

    @Override
    public double scale(double width, double height) {
        return scale(width, height, enlarged());
    }

    /** Pixels to a unit of the layout, in a picture of this size. */
    public static double scale(double width, double height, @Nullable Panel only) {
        return Math.min(width / Layout.SLIDE_WIDTH, height / Layout.SLIDE_HEIGHT)
                * (only == null ? 1 : Layout.ENLARGED);
    }

    @Override
    public void draw(Painter painter, double width, double height, boolean transparent) {
        if (!transparent) {
            painter.fill(new Box(0, 0, width, height), 0, view.theme().rgb(Tone.PAGE));
        }
        layout(width, height).panes().forEach((panel, box) -> panel.draw(painter, box, moment, view));
    }

    /** The panes that {@link #draw} paints, and where. Exports read it to describe them, and to lift out the caption. */
    public Layout layout(double width, double height) {
        Panel pane = enlarged();
        return pane == null
                ? Layout.slide(moment, width, height, detail == null ? Detail.onSlide(moment) : detail)
                : Layout.enlarged(moment, width, height, pane);
    }
}
