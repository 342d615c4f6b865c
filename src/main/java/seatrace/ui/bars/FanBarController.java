package seatrace.ui.bars;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import org.controlsfx.control.SegmentedButton;
import org.controlsfx.control.ToggleSwitch;
import org.jspecify.annotations.Nullable;
import seatrace.app.Tool;
import seatrace.app.ViewState;
import seatrace.app.play.LessonPlayer;
import seatrace.app.play.ManualPlay;
import seatrace.scenario.FanPlan;
import seatrace.trace.ScriptLine;
import seatrace.trace.history.FanState;
import seatrace.ui.controls.Views;

/** The bar for playing a fan by hand. */
public final class FanBarController {
    private static final int MOST_FULL_NAMES = 4;

    private final LessonPlayer player;
    private final ManualPlay manual;
    private final ViewState viewState;
    private List<String> namesShown = List.of();

    @FXML
    private HBox bar;

    @FXML
    private SegmentedButton who;

    @FXML
    private Button add;

    @FXML
    private MenuButton script;

    @FXML
    private ToggleSwitch stepMode;

    @FXML
    private Label hint;

    @FXML
    private Button advance;

    @FXML
    private Button walkAway;

    @FXML
    private Button cancel;

    public FanBarController(LessonPlayer player, ManualPlay manual, ViewState viewState) {
        this.player = player;
        this.manual = manual;
        this.viewState = viewState;
    }

    @FXML
    void initialize() {
        stepMode.selectedProperty().addListener((value, before, on) -> {
            if (on != manual.isStepwise()) {
                manual.setStepwise(on);
            }
        });
    }

    public void refresh() {
        bar.setVisible(!player.isScheduledByHand());
        boolean replay = player.isRecording();
        Views.show(who, !replay);
        Views.show(add, !replay);
        List<String> names = manual.names().stream().limit(ManualPlay.MOST_FANS).toList();
        if (!names.equals(namesShown)) {
            namesShown = names;
            who.getButtons()
                    .setAll(Stream.concat(Stream.of(""), names.stream())
                            .map(name -> button(name, names.size()))
                            .toList());
        }
        who.getButtons().forEach(button -> button.setSelected(manual.you().equals(button.getUserData())));
        add.setDisable(names.size() >= ManualPlay.MOST_FANS);
        FanPlan plan = manual.plan().orElse(null);
        FanState fan = manual.yours().orElse(null);
        boolean typing = viewState.tool() == Tool.CONSOLE;
        Views.show(script, plan != null && !typing);
        Views.show(stepMode, plan != null && !typing);
        Optional<String> slow = manual.slowFan();
        Views.show(cancel, slow.isPresent());
        cancel.setText(slow.filter(name -> !name.equals(manual.you()))
                .map(name -> "Cancel " + name + "'s statement")
                .orElse("Cancel statement"));
        script.setText(plan == null ? "" : plan.script().name());
        stepMode.setSelected(manual.isStepwise());
        boolean parked = fan != null && fan.phase() == FanState.Phase.PARKED;
        Views.show(
                advance,
                slow.isEmpty()
                        && (fan != null
                                || (manual.canStartAsIs()
                                        && manual.firstOfPair().isEmpty())));
        advance.setText(
                fan == null
                        ? "Run script"
                        : parked || fan.scriptLine().kind() == ScriptLine.Kind.PROMPT
                                ? capitalised(fan.scriptLine().verb())
                                : "Next statement");
        advance.setDisable(fan != null && !parked && fan.phase() != FanState.Phase.READY);
        Views.show(walkAway, fan != null);
        hint.setText(hint(plan, fan));
    }

    private String hint(@Nullable FanPlan plan, @Nullable FanState fan) {
        if (player.isRecording()) {
            String missing = player.run().missingProgram();
            return missing.isEmpty()
                    ? "A recording cannot be joined"
                    : "A recording of a real run. To run it live, install " + missing + "; 'seatrace doctor' says how.";
        }
        if (plan == null) {
            return "Be a fan: choose a name, then "
                    + (player.run().history.header().showsSeats() ? "click a seat" : "send its statements");
        }
        if (fan != null || !player.run().history.header().showsSeats()) {
            return "";
        }
        return manual.firstOfPair().isEmpty() ? "Click a seat" : manual.firstOfPair() + " and…? Click the second seat";
    }

    private ToggleButton button(String name, int among) {
        String initial = name.isEmpty() ? "" : name.substring(0, name.offsetByCodePoints(0, 1));
        ToggleButton button = Views.toggle(
                name.isEmpty() ? "Watch" : among > MOST_FULL_NAMES || name.length() > 10 ? initial : name, () -> {
                    manual.become(name);
                    viewState.hideSeatDetail();
                });
        button.setUserData(name);
        button.setAccessibleText(name.isEmpty() ? "Only watch" : "Be " + name);
        return button;
    }

    private static String capitalised(String word) {
        return word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1);
    }

    @FXML
    void listScripts() {
        script.getItems()
                .setAll(manual.scripts().stream()
                        .map(choice -> {
                            MenuItem item = new MenuItem(choice.name());
                            item.setMnemonicParsing(false);
                            item.setOnAction(event -> manual.use(choice));
                            return item;
                        })
                        .toList());
    }

    @FXML
    void add() {
        manual.addFan();
    }

    @FXML
    void advance() {
        manual.advance();
    }

    @FXML
    void walkAway() {
        manual.walkAway();
    }

    @FXML
    void cancel() {
        manual.cancelStatement();
    }
}
