package seatrace.ui.bars;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javafx.fxml.FXML;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.Button;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.Slider;
import seatrace.app.Model;
import seatrace.app.play.FaultMenu;
import seatrace.app.play.Run;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Theme;
import seatrace.draw.paint.Tone;
import seatrace.scenario.script.Durations;
import seatrace.trace.Fault;
import seatrace.trace.Series;
import seatrace.trace.history.Count;
import seatrace.trace.history.Highlight;
import seatrace.trace.history.History;
import seatrace.trace.history.Moment;
import seatrace.ui.canvas.CanvasPainter;
import seatrace.ui.controls.Views;

/** The bar at the foot: stepping, playing and scrubbing. */
public final class TransportController {
    private static final List<Double> SPEEDS = List.of(0.01, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0);
    private static final Map<Highlight.Kind, String> HIGHLIGHTS = new EnumMap<>(Map.of(
            Highlight.Kind.WAIT, "wait",
            Highlight.Kind.DEADLOCK, "deadlock",
            Highlight.Kind.EXPIRY, "hold expiry",
            Highlight.Kind.DOUBLE_SALE, "double sale"));

    private final Model model;
    private boolean refreshing;
    private List<Fault> faultsShown = List.of();
    private List<Object> trackShown = List.of();

    @FXML
    private Button play;

    @FXML
    private Button pause;

    @FXML
    private Button step;

    @FXML
    private Button stop;

    @FXML
    private Slider scrubber;

    @FXML
    private Canvas track;

    @FXML
    private Label position;

    @FXML
    private MenuButton jump;

    @FXML
    private MenuButton speed;

    @FXML
    private MenuButton clock;

    @FXML
    private MenuButton faults;

    @FXML
    private Button continueHere;

    public TransportController(Model model) {
        this.model = model;
    }

    @FXML
    void initialize() {
        HIGHLIGHTS.forEach((kind, name) ->
                addJump(kind, item("Next " + name, () -> model.transport.jump(Set.of(kind), name))));
        jump.getItems().add(new SeparatorMenuItem());
        HIGHLIGHTS.forEach((kind, name) -> {
            CheckMenuItem stopAt = new CheckMenuItem("Playing stops at each " + name);
            stopAt.setSelected(model.preferences.stopAt().contains(kind));
            stopAt.setOnAction(event -> model.preferences.toggleStopAt(kind));
            addJump(kind, stopAt);
        });
        SPEEDS.forEach(factor -> speed.getItems().add(item(times(factor), () -> model.player.setSpeed(factor))));
        for (Duration by :
                List.of(Duration.ofSeconds(10), Duration.ofMinutes(1), Duration.ofMinutes(5), Duration.ofMinutes(10))) {
            clock.getItems().add(item("Move on " + Durations.format(by), () -> model.manual.moveClock(by)));
        }
        scrubber.valueProperty().addListener((value, before, now) -> {
            if (!refreshing) {
                scrub(now.doubleValue());
            }
        });
    }

    private void addJump(Highlight.Kind kind, MenuItem item) {
        item.setUserData(kind);
        jump.getItems().add(item);
    }

    private static MenuItem item(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> action.run());
        return item;
    }

    private static String times(double factor) {
        return BigDecimal.valueOf(factor).stripTrailingZeros().toPlainString() + "×";
    }

    private void scrub(double value) {
        Run run = model.player.run();
        History history = run.history;
        if (history.axis().inSeconds()) {
            run.playhead.seek(
                    value >= scrubber.getMax()
                            ? history.end()
                            : value <= 0 ? 0 : history.axis().time(value));
        } else if (history.beats().size() > 0) {
            run.playhead.seek(history.beats().time(Math.min(history.beats().size() - 1, (int) Math.round(value))));
        }
    }

    public void refresh() {
        Run run = model.player.run();
        Moment moment = model.player.moment();
        History history = run.history;
        boolean seconds = history.axis().inSeconds();
        int last = Math.max(0, history.beats().size() - 1);
        double value = seconds ? history.axis().position(moment.time()) : moment.step();
        double end = seconds ? Math.max(value, history.axis().position(history.end())) : last;
        jump.getItems()
                .forEach(item -> item.setVisible(
                        history.header().sellsTickets() || item.getUserData() != Highlight.Kind.DOUBLE_SALE));
        refreshing = true;
        scrubber.setMax(Math.max(1e-3, run.isCrowdRunning() ? Math.max(end, history.crowdSeconds()) : end));
        scrubber.setBlockIncrement(seconds ? end / 50 : 1);
        if (!scrubber.isValueChanging()) {
            scrubber.setValue(value);
        }
        refreshing = false;
        position.setText(
                seconds
                        ? String.format(Locale.ROOT, "%.1f s of %.1f", value, end)
                        : "step " + moment.step() + " of "
                                + (run.phase() == Run.Phase.DIRECTED ? "…" : Integer.toString(last)));
        play.setDisable(model.transport.isPlaying());
        pause.setDisable(!model.transport.isPlaying());
        // Only the keys turn the page, so that one click too many does not leave the race.
        step.setDisable(model.transport.isAtEnd() && !model.clicker.stepsByHand());
        Views.styleClass(
                step,
                "primary",
                !model.transport.canStart()
                        && !model.transport.isPlaying()
                        && model.manual.you().isEmpty()
                        && !model.clicker.stepsByHand());
        // What does not apply is out of sight but keeps its room, so that nothing moves under the pointer.
        boolean begun = last > 0 || moment.count(Count.FANS) > 0;
        stop.setVisible(model.transport.canStop());
        jump.setVisible(last > 0 || history.highlights().size() > 0);
        speed.setText(times(model.player.speed()));
        clock.setVisible(run.isLive() && begun);
        Moment acting = model.manual.standing();
        List<Fault> possible = run.isLive() && !model.player.isScheduledByHand() ? FaultMenu.at(acting) : List.of();
        faults.setVisible(!possible.isEmpty());
        if (!possible.equals(faultsShown) && !faults.isShowing()) {
            faultsShown = possible;
            faults.getItems()
                    .setAll(possible.stream()
                            .map(fault -> item(fault.command(), () -> model.manual.injectFault(fault)))
                            .toList());
        }
        continueHere.setVisible(model.continueFromHere.isPossible());
        paintTrack(history, value);
    }

    /** Steps are dots; in a crowd, deadlocks and double sales are too. */
    private void paintTrack(History history, double value) {
        Theme theme = model.preferences.theme();
        List<Object> shown = List.of(history, history.end(), value, scrubber.getMax(), scrubber.getWidth(), theme);
        if (shown.equals(trackShown)) {
            return;
        }
        trackShown = shown;
        double em = play.getFont().getSize();
        track.setWidth(scrubber.getWidth());
        track.setHeight(em);
        track.relocate(0, scrubber.getLayoutY() + (scrubber.getHeight() - em) / 2);
        GraphicsContext graphics = track.getGraphicsContext2D();
        graphics.clearRect(0, 0, track.getWidth(), em);
        CanvasPainter painter = new CanvasPainter(graphics);
        double inset = em * 0.65;
        double perUnit = (track.getWidth() - 2 * inset) / scrubber.getMax();
        painter.fill(new Box(inset, em * 0.36, track.getWidth() - 2 * inset, em * 0.28), 2, theme.rgb(Tone.LINE));
        painter.fill(new Box(inset, em * 0.36, value * perUnit, em * 0.28), 2, theme.rgb(Tone.INK));
        Series<?> marks = history.axis().inSeconds() ? history.highlights() : history.beats();
        for (int i = 0; i < marks.size(); i += 1 + marks.size() / 150) {
            double at = history.axis().inSeconds() ? history.axis().position(marks.time(i)) : i;
            Tone tone = at <= value ? Tone.INK : Tone.OUTLINE;
            if (marks.get(i) instanceof Highlight highlight) {
                tone = highlight.kind() == Highlight.Kind.WAIT
                        ? tone
                        : highlight.kind() == Highlight.Kind.EXPIRY ? Tone.HELD : Tone.DANGER;
            }
            painter.fill(
                    new Box(inset + at * perUnit - em * 0.3, em * 0.2, em * 0.6, em * 0.6), em * 0.3, theme.rgb(tone));
        }
    }

    @FXML
    void back() {
        model.back();
    }

    @FXML
    void play() {
        model.transport.playOrPause();
    }

    @FXML
    void step() {
        model.forward();
    }

    @FXML
    void stop() {
        model.transport.stop();
    }

    @FXML
    void reset() {
        model.transport.reset();
    }

    @FXML
    void continueHere() {
        model.continueHere();
    }
}
