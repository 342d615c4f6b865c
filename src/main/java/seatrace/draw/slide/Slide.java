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
 * @param upper the pane at the top right; null for whichever has something to say
 */
public record Slide(
        Moment moment,
        View view,
        @Nullable Panel only,
        @Nullable Panel upper,
        Panel lower) implements Picture {
    public static Slide of(Moment moment, Theme theme, @Nullable Panel only) {
        return new Slide(moment, View.replay(theme), only, null, Layout.lowerPane(moment.history()));
    }

    public Slide at(long time) {
        return new Slide(moment.history().at(time), view, only, upper, lower);
    }

    public Slide withHeat(boolean on) {
        return new Slide(moment, view.withHeat(on), only, upper, lower);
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
        Layout layout = Layout.slide(moment.history(), width, height, enlarged());
        Layout filled = enlarged() == null
                ? layout.withTabs(upper == null ? Layout.upperPane(moment) : upper, lower)
                        .withRoomForStory(moment, view.seat())
                : layout;
        return filled.withRounds(moment).withChoices(moment);
    }
}
