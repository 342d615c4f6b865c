package seatrace.ui;

import org.jspecify.annotations.Nullable;
import seatrace.draw.Camera;
import seatrace.draw.Panel;

/** What the person is looking at: the selection, the cameras, and which panes are showing. */
final class Focus {
    String seat = "";
    String fan = "";
    Camera map = Camera.HOME;
    Camera timeline = Camera.HOME;
    boolean lockTable;
    boolean seatDetail;
    boolean heat;

    /** Cards or charts, once somebody has chosen. */
    @Nullable
    Panel lower;

    boolean presenting;
    boolean blank;
    boolean keysShown;

    @Nullable
    Panel enlarged;

    @Nullable
    Tool tool;

    void inspect(String id) {
        seat = id;
        fan = "";
        seatDetail = true;
    }

    void selectFan(String name) {
        fan = fan.equals(name) ? "" : name;
        seatDetail = false;
    }

    void clearSelection() {
        seat = "";
        fan = "";
        seatDetail = false;
    }

    void toggleEnlarged(@Nullable Panel panel) {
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
