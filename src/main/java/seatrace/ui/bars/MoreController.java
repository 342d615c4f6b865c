package seatrace.ui.bars;

import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.SeparatorMenuItem;
import seatrace.app.play.FaultMenu;
import seatrace.app.play.LessonPlayer;
import seatrace.app.play.ManualPlay;
import seatrace.app.play.Run;
import seatrace.app.play.Transport;
import seatrace.app.store.Preferences;
import seatrace.io.ReadingOrder;
import seatrace.scenario.script.Durations;
import seatrace.scenario.script.Script;
import seatrace.trace.Fault;
import seatrace.trace.history.Count;
import seatrace.trace.history.Highlight;
import seatrace.ui.controls.Views;

/** The bottom bar's menu of what is done less often, to the race or to the user's fan. It is filled as it opens. */
public final class MoreController {
    private static final Map<Highlight.Kind, String> HIGHLIGHTS = new EnumMap<>(Map.of(
            Highlight.Kind.WAIT, "wait",
            Highlight.Kind.DEADLOCK, "deadlock",
            Highlight.Kind.EXPIRY, "hold expiry",
            Highlight.Kind.DOUBLE_SALE, "double sale"));
    private static final List<Duration> CLOCK_MOVES =
            List.of(Duration.ofSeconds(10), Duration.ofMinutes(1), Duration.ofMinutes(5), Duration.ofMinutes(10));

    private final LessonPlayer player;
    private final Transport transport;
    private final ManualPlay manual;
    private final Preferences preferences;

    @FXML
    private Menu script;

    @FXML
    private MenuItem runAgain;

    @FXML
    private MenuItem walkAway;

    @FXML
    private CheckMenuItem stepMode;

    @FXML
    private MenuItem add;

    @FXML
    private SeparatorMenuItem afterFan;

    @FXML
    private Menu jump;

    @FXML
    private Menu clock;

    @FXML
    private Menu faults;

    @FXML
    private MenuItem continueHere;

    @FXML
    private MenuItem stop;

    public MoreController(LessonPlayer player, Transport transport, ManualPlay manual, Preferences preferences) {
        this.player = player;
        this.transport = transport;
        this.manual = manual;
        this.preferences = preferences;
    }

    @FXML
    void initialize() {
        CLOCK_MOVES.forEach(
                by -> clock.getItems().add(Views.item("Move on " + Durations.format(by), () -> manual.moveClock(by))));
    }

    @FXML
    void list() {
        Run run = player.run();
        listFan();
        listJumps(run.history.header().sellsTickets());
        clock.setDisable(!run.isLive()
                || (run.history.beats().size() <= 1 && run.history.last().count(Count.FANS) == 0));
        List<Fault> possible =
                run.isLive() && !player.isScheduledByHand() ? FaultMenu.at(manual.standing()) : List.of();
        faults.setDisable(possible.isEmpty());
        faults.getItems()
                .setAll(possible.stream()
                        .map(fault -> Views.item(fault.command(), () -> manual.injectFault(fault)))
                        .toList());
        continueHere.setDisable(!manual.canContinueHere());
        stop.setDisable(!transport.canStop());
    }

    private void listFan() {
        String you = manual.you();
        Stream.of(script, runAgain, walkAway, stepMode, add, afterFan)
                .forEach(item -> item.setVisible(manual.canJoin() && !you.isEmpty()));
        script.setText(ReadingOrder.marked(you + "'s script"));
        script.getItems()
                .setAll(
                        you.isEmpty()
                                ? List.of()
                                : manual.scripts().stream().map(this::choice).toList());
        stepMode.setSelected(manual.isStepwise());
        runAgain.setText(ReadingOrder.marked("Run " + you + "'s script again"));
        runAgain.setDisable(!manual.canStartAsIs());
        walkAway.setText(ReadingOrder.marked(you + " walks away"));
        walkAway.setDisable(manual.yours().isEmpty());
        add.setDisable(manual.names().size() >= ManualPlay.MOST_FANS);
    }

    private MenuItem choice(Script choice) {
        RadioMenuItem item = new RadioMenuItem(choice.name());
        item.setMnemonicParsing(false);
        item.setSelected(manual.plan()
                .filter(plan -> plan.script().name().equals(choice.name()))
                .isPresent());
        item.setOnAction(event -> manual.use(choice));
        return item;
    }

    private void listJumps(boolean sellsTickets) {
        Map<Highlight.Kind, String> kinds = new EnumMap<>(HIGHLIGHTS);
        if (!sellsTickets) {
            kinds.remove(Highlight.Kind.DOUBLE_SALE);
        }
        List<MenuItem> items = jump.getItems();
        items.clear();
        kinds.forEach((kind, name) -> items.add(Views.item("Next " + name, () -> transport.jump(Set.of(kind), name))));
        items.add(new SeparatorMenuItem());
        kinds.forEach((kind, name) -> {
            CheckMenuItem stopAt = new CheckMenuItem("Playing stops at each " + name);
            stopAt.setSelected(preferences.stopAt().contains(kind));
            stopAt.setOnAction(event -> preferences.toggleStopAt(kind));
            items.add(stopAt);
        });
    }

    @FXML
    void runScript() {
        manual.runScript();
    }

    @FXML
    void walkAway() {
        manual.walkAway();
    }

    @FXML
    void toggleStepMode() {
        manual.setStepwise(stepMode.isSelected());
    }

    @FXML
    void add() {
        manual.addFan();
    }

    @FXML
    void continueHere() {
        manual.continueHere();
    }

    @FXML
    void stop() {
        transport.stop();
    }
}
