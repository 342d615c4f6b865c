package seatrace.app;

import org.jspecify.annotations.Nullable;
import seatrace.draw.pane.Camera;
import seatrace.draw.slide.Panel;

/** What the person is looking at: the selection, the cameras, and which panes are showing. */
public final class ViewState {
    public String seat = "";
    public String fan = "";
    public Camera map = Camera.HOME;
    public Camera timeline = Camera.HOME;
    public boolean lockTable;
    public boolean seatDetail;
    public boolean heat;

    /** Cards or charts, once somebody has chosen. */
    public @Nullable Panel lower;

    public boolean presenting;
    public boolean blank;
    public boolean keysShown;

    public @Nullable Panel enlarged;

    public @Nullable Tool tool;

    public void inspect(String id) {
        seat = id;
        fan = "";
        seatDetail = true;
    }

    public void selectFan(String name) {
        fan = fan.equals(name) ? "" : name;
        seatDetail = false;
    }

    public void clearSelection() {
        seat = "";
        fan = "";
        seatDetail = false;
    }

    public void toggleEnlarged(@Nullable Panel panel) {
        enlarged = panel == enlarged ? null : panel;
    }

    /** Nothing here outlives its lesson, except how the room sees it. */
    void startOver() {
        clearSelection();
        map = Camera.HOME;
        timeline = Camera.HOME;
        heat = false;
        lower = null;
    }
}
