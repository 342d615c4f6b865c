package seatrace.ui.canvas;

import java.util.List;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Figure;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Painter;
import seatrace.draw.pane.View;
import seatrace.draw.slide.Panel;
import seatrace.trace.history.Moment;

/** One pane of the race on a surface of its own. */
public final class PaneView extends Surface {
    private record Picture(Panel panel, Moment moment, long traceEnd, View view) implements Figure {
        @Override
        public List<HitTarget.Spot> draw(Painter painter, Box box) {
            return panel.draw(painter, box, moment, view);
        }

        @Override
        public String describe() {
            boolean offersSeats = (panel == Panel.MAP || panel == Panel.SEAT)
                    && view.seat().isEmpty()
                    && moment.history().header().showsSeats();
            return panel.describe(moment, view) + (offersSeats ? ". Choose a seat with the arrow keys" : "");
        }
    }

    private final Panel panel;

    public PaneView(Panel panel) {
        this.panel = panel;
        setId(panel + "-pane");
        setFocusTraversable(panel != Panel.STAMP);
    }

    public Panel panel() {
        return panel;
    }

    public void paint(Moment moment, View view, double scale) {
        paint(new Picture(panel, moment, moment.history().end(), view), scale);
    }
}
