package seatrace.ui;

import java.time.Duration;
import java.util.EnumSet;
import java.util.Map;
import javafx.scene.input.KeyCode;
import org.jspecify.annotations.Nullable;
import seatrace.app.Toolbox;
import seatrace.app.ViewState;
import seatrace.app.play.FanKeys;
import seatrace.app.play.LessonPlayer;
import seatrace.app.play.ManualPlay;
import seatrace.app.play.Transport;
import seatrace.app.tools.ChallengeJudge;
import seatrace.draw.slide.Panel;
import seatrace.trace.history.Highlight;

/** What the keys do while a race is showing. */
final class RaceKeys {
    private static final Map<KeyCode, Panel> ENLARGING = Map.of(
            KeyCode.M,
            Panel.MAP,
            KeyCode.Y,
            Panel.STORY,
            KeyCode.E,
            Panel.ORDER,
            KeyCode.G,
            Panel.GRAPH,
            KeyCode.L,
            Panel.LOCKS,
            KeyCode.T,
            Panel.TIMELINE,
            KeyCode.C,
            Panel.CARDS,
            KeyCode.S,
            Panel.CHARTS,
            KeyCode.V,
            Panel.VERDICT);

    private final LessonPlayer player;
    private final Transport transport;
    private final ManualPlay manual;
    private final Toolbox toolbox;
    private final ChallengeJudge judge;
    private final ViewState viewState;

    RaceKeys(
            LessonPlayer player,
            Transport transport,
            ManualPlay manual,
            Toolbox toolbox,
            ChallengeJudge judge,
            ViewState viewState) {
        this.player = player;
        this.transport = transport;
        this.manual = manual;
        this.toolbox = toolbox;
        this.judge = judge;
        this.viewState = viewState;
    }

    @Nullable
    Runnable action(KeyCode code, boolean shift) {
        int fan = FanKeys.placeOf(code.getName(), manual.names(), viewState.isPresenting());
        if (fan >= 0) {
            return () -> manual.stepAt(fan, shift);
        }
        if (ENLARGING.containsKey(code)) {
            return () -> viewState.toggleEnlarged(ENLARGING.get(code));
        }
        if (code.isDigitKey()) {
            return () -> player.openVariant(code.getName().charAt(code.getName().length() - 1) - '1');
        }
        return switch (code) {
            case HOME -> () -> player.run().playhead.seek(0);
            case END -> () -> player.run().playhead.seek(Long.MAX_VALUE);
            case P -> this::playOrPause;
            case X -> viewState::toggleCards;
            case W -> viewState::toggleHeat;
            case J ->
                () -> transport.jump(
                        EnumSet.allOf(Highlight.Kind.class),
                        KeyChart.highlights(player.run().history.header()));
            case H -> manual::continueHere;
            case K -> () -> manual.moveClock(Duration.ofMinutes(1));
            case I -> viewState.isPresenting() && judge.challenge().isPresent() ? judge::revealHint : null;
            default -> null;
        };
    }

    void reset() {
        transport.reset();
    }

    private void playOrPause() {
        if (!toolbox.playOrPause()) {
            transport.playOrPause();
        }
    }
}
