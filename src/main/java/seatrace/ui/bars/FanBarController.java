package seatrace.ui.bars;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import org.controlsfx.control.SegmentedButton;
import seatrace.app.Tool;
import seatrace.app.ViewState;
import seatrace.app.goals.FanGoals;
import seatrace.app.play.LessonPlayer;
import seatrace.app.play.ManualPlay;
import seatrace.app.play.NextMove;
import seatrace.scenario.FanPlan;
import seatrace.trace.Header;
import seatrace.ui.controls.Views;

/** The end of the bottom bar: joining as a fan, whose seat a click chooses, and a button that steps each. */
public final class FanBarController {
    private static final int MOST_FULL_NAMES = 3;

    private final LessonPlayer player;
    private final ManualPlay manual;
    private final FanGoals goals;
    private final ViewState viewState;
    private final StepButtons steps;
    private List<String> namesShown = List.of();

    @FXML
    private HBox bar;

    @FXML
    private SegmentedButton who;

    @FXML
    private Label hint;

    @FXML
    private Button runScript;

    @FXML
    private Button moveClock;

    @FXML
    private Button goalsOrFree;

    @FXML
    private Button cancel;

    @FXML
    private Button join;

    @FXML
    private HBox asides;

    public FanBarController(LessonPlayer player, ManualPlay manual, FanGoals goals, ViewState viewState) {
        this.player = player;
        this.manual = manual;
        this.goals = goals;
        this.viewState = viewState;
        steps = new StepButtons(manual);
    }

    @FXML
    void initialize() {
        bar.getChildren().add(bar.getChildren().indexOf(who) + 1, steps);
    }

    /** What applies only now and then, and so has no place in the bar. */
    public Node asides() {
        return asides;
    }

    /** Whether the fans' own buttons are showing. */
    boolean isPlaying() {
        return steps.isVisible();
    }

    public void refresh(NextMove next) {
        boolean challenge = player.isScheduledByHand() && !player.isRecording();
        boolean playing = !challenge && !manual.you().isEmpty();
        Header header = player.run().history.header();
        List<String> names = challenge
                ? player.scenario().fans().stream().map(FanPlan::name).toList()
                : manual.names().stream().limit(ManualPlay.MOST_FANS).toList();
        if (!names.equals(namesShown)) {
            namesShown = names;
            who.getButtons()
                    .setAll(Stream.concat(Stream.of(""), names.stream())
                            .map(name -> button(name, names.size()))
                            .toList());
        }
        boolean choosing = playing || player.isFreePlay() || viewState.tool() == Tool.CONSOLE;
        Views.show(who, manual.canJoin() && choosing);
        Views.show(join, !challenge && !who.isVisible());
        join.setDisable(!manual.canJoin());
        who.getButtons().forEach(button -> button.setSelected(manual.you().equals(button.getUserData())));
        Views.styleClass(bar, "many", names.size() > MOST_FULL_NAMES + 1);
        Views.show(steps, challenge || playing);
        steps.refresh(names, names.size() > (challenge ? 2 * MOST_FULL_NAMES : MOST_FULL_NAMES), next.fans());
        Views.show(runScript, playing && !header.showsSeats());
        runScript.setDisable(!manual.canStartAsIs());
        Views.show(moveClock, challenge && header.clock().shown() && !(player.isOnGoal() && next.offer() != null));
        Views.show(goalsOrFree, player.isOnGoal() || (player.isFreePlay() && !player.takesPrograms()));
        Views.say(goalsOrFree, player.isOnGoal() ? "Free play" : "Goals");
        hint.setText(whyNoJoining());

        Optional<String> slow = manual.slowFan().filter(name -> !challenge);
        Views.show(cancel, slow.isPresent());
        Views.say(
                cancel,
                slow.filter(name -> !name.equals(manual.you()))
                        .map(name -> "Cancel " + name + "'s statement")
                        .orElse("Cancel statement"));
    }

    private String whyNoJoining() {
        if (player.run().isKept()) {
            return "This is the race as it ran before. Reset runs it live.";
        }
        if (player.isRecording()) {
            String why = player.run().whyNotLive();
            return why.isEmpty()
                    ? "A recording cannot be joined."
                    : "A recording of a real run, as " + why + ". See 'seatrace doctor'.";
        }
        return player.scenario().isRound() ? "In this round, fans join from their phones." : "";
    }

    static String initial(String name) {
        return name.substring(0, name.offsetByCodePoints(0, 1));
    }

    private ToggleButton button(String name, int among) {
        ToggleButton button = Views.toggle(
                name.isEmpty() ? "Watch" : among > MOST_FULL_NAMES + 1 || name.length() > 10 ? initial(name) : name,
                () -> {
                    manual.become(name);
                    viewState.hideSeatDetail();
                });
        button.setUserData(name);
        button.setAccessibleText(name.isEmpty() ? "Only watch" : "Be " + name);
        return button;
    }

    @FXML
    void join() {
        manual.join();
        viewState.hideSeatDetail();
    }

    @FXML
    void runScript() {
        manual.runScript();
    }

    @FXML
    void moveClock() {
        manual.moveClock(Duration.ofMinutes(10));
    }

    @FXML
    void cancel() {
        manual.cancelStatement();
    }

    @FXML
    void goalsOrFree() {
        if (player.isOnGoal()) {
            goals.playFreely();
        } else {
            goals.resume();
        }
    }
}
