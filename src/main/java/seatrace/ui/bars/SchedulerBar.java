package seatrace.ui.bars;

import java.time.Duration;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import seatrace.app.play.LessonPlayer;
import seatrace.app.play.ManualPlay;
import seatrace.scenario.FanPlan;
import seatrace.trace.history.FanState;
import seatrace.trace.history.Moment;
import seatrace.ui.controls.Views;

/** In a challenge where the learner orders the steps: a button and a key for each fan, in place of the fan bar. */
public final class SchedulerBar extends HBox {
    /** Far apart, so that two people can share a keyboard. */
    public static final List<KeyCode> KEYS = List.of(KeyCode.A, KeyCode.O, KeyCode.N);

    private final LessonPlayer player;
    private final ManualPlay manual;
    private final Button clock = new Button("Clock +10 min");
    private List<String> names = List.of();

    public SchedulerBar(LessonPlayer player, ManualPlay manual) {
        this.player = player;
        this.manual = manual;
        getStyleClass().add("fan-bar");
        clock.setOnAction(event -> manual.moveClock(Duration.ofMinutes(10)));
    }

    public void refresh() {
        List<String> fanNames =
                player.scenario().fans().stream().map(FanPlan::name).toList();
        if (!fanNames.equals(names)) {
            names = fanNames;
            getChildren().clear();
            for (String name : fanNames) {
                int index = getChildren().size();
                Button step = new Button("Step " + name
                        + (index < KEYS.size() ? "   [" + KEYS.get(index).getName() + "]" : ""));
                step.setId("step-" + index);
                step.setMnemonicParsing(false);
                step.getStyleClass().add("go");
                step.setOnAction(event -> manual.step(name));
                getChildren().add(step);
            }
            getChildren().add(clock);
        }
        Moment now = player.moment();
        for (int i = 0; i < names.size(); i++) {
            getChildren()
                    .get(i)
                    .setDisable(now.fan(names.get(i))
                            .filter(fan -> fan.phase() != FanState.Phase.ENDED && fan.blocked() == null)
                            .isEmpty());
        }
        Views.show(clock, now.history().header().clock().shown());
    }
}
