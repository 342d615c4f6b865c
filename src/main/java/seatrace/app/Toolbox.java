package seatrace.app;

import java.util.function.BooleanSupplier;
import seatrace.app.play.LessonPlayer;
import seatrace.app.tools.CompareModel;
import seatrace.app.tools.LabModel;

/** Which tools can work on the open race, and what the keys do in the one that is open. */
public final class Toolbox {
    private final LessonPlayer player;
    private final ViewState viewState;
    private final CompareModel compare;
    private final LabModel lab;
    private final BooleanSupplier isolationApplies;

    Toolbox(
            LessonPlayer player,
            ViewState viewState,
            CompareModel compare,
            LabModel lab,
            BooleanSupplier isolationApplies) {
        this.player = player;
        this.viewState = viewState;
        this.compare = compare;
        this.lab = lab;
        this.isolationApplies = isolationApplies;
    }

    /**
     * A recording has no server, a round needs its people, and in a challenge about the order of steps the tools would
     * give away the answer. The isolation table needs nothing of the open race.
     */
    public boolean offers(Tool tool) {
        return tool == Tool.ISOLATION
                ? isolationApplies.getAsBoolean()
                : !player.isRecording()
                        && !player.isScheduledByHand()
                        && !player.scenario().isRound();
    }

    /** Whether the race can be given a crowd of the user's own. */
    public boolean offersCrowd() {
        return !player.isRecording()
                && player.lesson().challenge() == null
                && !player.scenario().isRound();
    }

    /** The next step of a tool that fills the window. After its last, the tool closes. */
    void forward() {
        boolean more =
                viewState.tool() == Tool.LAB ? lab.forward() : viewState.tool() == Tool.COMPARE && compare.forward();
        if (!more) {
            viewState.closeTool();
        }
    }

    /** Returns whether the open tool has a cursor of its own, and so took the key. */
    public boolean playOrPause() {
        if (viewState.tool() != Tool.COMPARE) {
            return false;
        }
        compare.playOrPause();
        return true;
    }
}
