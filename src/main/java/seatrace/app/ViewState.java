package seatrace.app;

import org.jspecify.annotations.Nullable;
import seatrace.draw.pane.Camera;
import seatrace.draw.slide.Detail;
import seatrace.draw.slide.Panel;

/** What the user is looking at: the selection, the zoom, and which panes are showing. */
public final class ViewState {
    public final Spotlight spotlight = new Spotlight();

    private String seat = "";
    private String fan = "";
    private Camera map = Camera.HOME;
    private Camera timeline = Camera.HOME;
    private boolean seatDetail;
    private boolean heat;

    private Detail detail = Detail.NONE;
    private Detail underCards = Detail.NONE;

    private boolean startScreen;
    private boolean presenting;
    private boolean blank;
    private boolean keysShown;

    private @Nullable Panel enlarged;

    private @Nullable Tool tool;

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

    /** Clears the selection and the zoom. Presenting, blanking and the enlarged pane carry over. */
    void resetForNewLesson() {
        clearSelection();
        map = Camera.HOME;
        timeline = Camera.HOME;
        heat = false;
        detail = Detail.NONE;
    }

    /** The selected seat's id, or empty. */
    public String seat() {
        return seat;
    }

    /** The selected fan's name, or empty. */
    public String fan() {
        return fan;
    }

    public Camera mapCamera() {
        return map;
    }

    public Camera timelineCamera() {
        return timeline;
    }

    public boolean showsSeatDetail() {
        return seatDetail;
    }

    public boolean showsHeat() {
        return heat;
    }

    /** What the user has opened under the stage, apart from a seat or a tool. */
    public Detail detail() {
        return detail;
    }

    /** Whether the three ways in stand in place of the race. */
    public boolean showsStartScreen() {
        return startScreen;
    }

    public void showStartScreen(boolean shown) {
        startScreen = shown;
    }

    public boolean isPresenting() {
        return presenting;
    }

    public boolean isBlank() {
        return blank;
    }

    public boolean showsKeyChart() {
        return keysShown;
    }

    public @Nullable Panel enlarged() {
        return enlarged;
    }

    public @Nullable Tool tool() {
        return tool;
    }

    public void setMapCamera(Camera map) {
        this.map = map;
    }

    public void setTimelineCamera(Camera timeline) {
        this.timeline = timeline;
    }

    /** Opens it under the stage, in place of whatever is there. */
    public void showDetail(Detail which) {
        detail = which;
        underCards = Detail.NONE;
        seatDetail = false;
        tool = null;
    }

    /** Shows the cards, and the next time what they replaced. */
    public void toggleCards() {
        Detail before = detail;
        showDetail(before == Detail.CARDS ? underCards : Detail.CARDS);
        underCards = before == Detail.CARDS ? Detail.NONE : before;
    }

    public void openTool(Tool tool) {
        this.tool = tool;
    }

    public void closeTool() {
        tool = null;
    }

    public void toggleTool(Tool which) {
        tool = tool == which ? null : which;
    }

    public boolean toolFillsWindow() {
        return tool != null && tool.fillsWindow();
    }

    /** Selects a seat without opening its detail pane. */
    void selectSeat(String id) {
        clearSelection();
        seat = id;
    }

    public void hideSeatDetail() {
        seatDetail = false;
    }

    public void toggleHeat() {
        heat = !heat;
    }

    public void toggleBlank() {
        blank = !blank;
    }

    public void toggleKeyChart() {
        keysShown = !keysShown;
    }

    public void startPresenting() {
        startScreen = false;
        presenting = true;
    }

    public void stopPresenting() {
        presenting = false;
        blank = false;
        enlarged = null;
    }

    /** Clickers send Esc by accident, so while presenting it only closes the list of keys and puts the spotlight out. */
    public void escape() {
        spotlight.putOut();
        keysShown = false;
        if (!presenting) {
            blank = false;
            detail = enlarged == null && !seatDetail ? Detail.NONE : detail;
            enlarged = null;
            clearSelection();
        }
    }
}
