package seatrace.draw;

import org.jspecify.annotations.Nullable;
import seatrace.trace.Moment;

/** One picture without controls: a whole view, or {@code only} one pane. */
public record Slide(Moment moment, View view, @Nullable Panel only, boolean lockTable, boolean seatDetail) {
    public static Slide of(Moment moment, Theme theme, @Nullable Panel only) {
        return new Slide(moment, View.replay(theme), only, false, false);
    }

    public Slide at(long time) {
        return new Slide(moment.history().at(time), view, only, lockTable, seatDetail);
    }

    /** Pixels to a unit of the layout, in a picture of this size. */
    public static double scale(double width, double height, @Nullable Panel only) {
        return Math.min(width / Layout.SLIDE_WIDTH, height / Layout.SLIDE_HEIGHT)
                * (only == null ? 1 : Layout.ENLARGED);
    }

    /** The size is in units of the layout. */
    public void draw(Painter painter, double width, double height, boolean transparent) {
        if (!transparent) {
            painter.fill(new Box(0, 0, width, height), 0, view.theme().rgb(Tone.PAGE));
        }
        Layout layout = Layout.slide(moment.history(), width, height, only);
        layout = only == null ? layout.withTabs(lockTable, seatDetail) : layout;
        layout.panes().forEach((panel, box) -> panel.draw(painter, box, moment, view));
    }
}
