package seatrace.app;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import seatrace.app.goals.FanGoals;
import seatrace.app.play.FanKeys;
import seatrace.app.play.LessonPlayer;
import seatrace.app.play.ManualPlay;
import seatrace.app.play.NextMove;
import seatrace.app.play.Run;
import seatrace.app.store.Preferences;
import seatrace.draw.pane.ByHand;

/** Works out, once a frame, what the picture offers to somebody who steps the fans by hand. */
final class HandView {
    private static final double BEAT_SECONDS = 0.6;

    private final LessonPlayer player;
    private final ManualPlay manual;
    private final FanGoals goals;
    private final ViewState viewState;
    private final Preferences preferences;
    private ByHand shown = ByHand.NO;
    private double seconds;

    HandView(LessonPlayer player, ManualPlay manual, FanGoals goals, ViewState viewState, Preferences preferences) {
        this.player = player;
        this.manual = manual;
        this.goals = goals;
        this.viewState = viewState;
        this.preferences = preferences;
    }

    ByHand shown() {
        return shown;
    }

    void pressGoalButton() {
        goals.button().ifPresent(offer -> offer.action().run());
    }

    void tick(double passed) {
        seconds += passed;
        shown = isByHand() ? byHand() : ByHand.NO;
    }

    private boolean isByHand() {
        Run run = player.run();
        return !player.isRecording()
                && !player.takesPrograms()
                && run.phase() != Run.Phase.FAILED
                && player.scenario().crowd() == null
                && (run.phase() == Run.Phase.BY_HAND
                        || player.isScheduledByHand()
                        || !manual.you().isEmpty());
    }

    private ByHand byHand() {
        Run run = player.run();
        Optional<NextMove> next = goals.next().filter(move -> run.isLive());
        List<String> suggested = next.map(NextMove::fans).orElse(List.of());
        List<String> names = manual.names();
        List<ByHand.Fan> fans = IntStream.range(0, Math.min(names.size(), ManualPlay.MOST_FANS))
                // A lesson of one fan has a second in reserve, who has no card until it joins.
                .filter(i -> player.isFreePlay()
                        || i < player.scenario().fans().size()
                        || names.get(i).equals(manual.you())
                        || run.history.last().fan(names.get(i)).isPresent())
                .mapToObj(i -> new ByHand.Fan(
                        names.get(i),
                        FanKeys.shown(i, names, viewState.isPresenting()),
                        suggested.contains(names.get(i))))
                .toList();
        boolean points = !suggested.isEmpty() || goals.button().isPresent();
        return new ByHand(
                fans,
                run.isLive()
                        && (run.phase() != Run.Phase.BY_HAND || run.playhead.keepsUp() || run.playhead.isOnCycle()),
                points && !preferences.reducedMotion() && seconds % (2 * BEAT_SECONDS) >= BEAT_SECONDS,
                goals.banner().orElse(null));
    }
}
