package seatrace.ui.popups;

import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import seatrace.app.play.LessonPlayer;
import seatrace.app.play.ManualPlay;
import seatrace.app.play.RaceSettings;
import seatrace.app.play.Transport;
import seatrace.io.BadInputException;
import seatrace.io.Words;
import seatrace.scenario.Crowd;
import seatrace.scenario.Engine;
import seatrace.scenario.Isolation;
import seatrace.scenario.Scenario;
import seatrace.scenario.script.Durations;
import seatrace.scenario.script.Script;
import seatrace.ui.controls.Views;

/** The panel that sets up a race. */
public final class CrowdController {
    private static final Map<Crowd.SeatChoice, String> SEAT_CHOICES = new EnumMap<>(Map.of(
            Crowd.SeatChoice.ANY,
            "All alike",
            Crowd.SeatChoice.FRONT,
            "Front and centre",
            Crowd.SeatChoice.RIVALS,
            "In twos and threes",
            Crowd.SeatChoice.LISTED,
            "Only these"));

    private final LessonPlayer player;
    private final Transport transport;
    private final Runnable close;
    private final Scenario scenario;
    private final List<Script> scripts;

    @FXML
    private GridPane form;

    @FXML
    private ComboBox<String> script;

    @FXML
    private TextField size;

    @FXML
    private TextField over;

    @FXML
    private ComboBox<String> seatChoice;

    @FXML
    private TextField seats;

    @FXML
    private TextField think;

    @FXML
    private TextField pay;

    @FXML
    private TextField hold;

    @FXML
    private ComboBox<Isolation> isolation;

    @FXML
    private ComboBox<String> engine;

    @FXML
    private TextField pool;

    @FXML
    private Label error;

    public CrowdController(LessonPlayer player, ManualPlay manual, Transport transport, Runnable close) {
        this.player = player;
        this.transport = transport;
        this.close = close;
        scenario = player.scenario();
        scripts = Stream.concat(Stream.of(scenario.leadScript()), manual.scripts().stream())
                .distinct()
                .toList();
    }

    @FXML
    void initialize() {
        RaceSettings now = RaceSettings.of(scenario);
        script.getItems().setAll(scripts.stream().map(Script::name).toList());
        script.setValue(now.script().name());
        size.setText(Integer.toString(now.size()));
        over.setText(Durations.format(now.over()));
        seatChoice.getItems().setAll(SEAT_CHOICES.values());
        seatChoice.setValue(SEAT_CHOICES.get(now.seatChoice()));
        seats.setText(String.join(" ", now.seats()));
        seats.disableProperty()
                .bind(seatChoice.valueProperty().isNotEqualTo(SEAT_CHOICES.get(Crowd.SeatChoice.LISTED)));
        think.setText(Durations.format(now.think()));
        pay.setText(Durations.format(now.pay()));
        hold.setText(Durations.format(now.hold()));
        isolation.getItems().setAll(Isolation.READ_COMMITTED, Isolation.REPEATABLE_READ, Isolation.SERIALIZABLE);
        isolation.setValue(now.isolation());
        engine.getItems().setAll(Stream.of(Engine.values()).map(Engine::product).toList());
        engine.setValue(now.engine().product());
        pool.setText(Integer.toString(now.pool()));
        Views.show(error, false);
        if (!player.run().history.header().sellsTickets()) {
            removeRowOf(seatChoice);
            removeRowOf(seats);
        }
    }

    private void removeRowOf(Node control) {
        int removed = rowOf(control);
        form.getChildren().removeIf(node -> rowOf(node) == removed);
        form.getChildren().stream()
                .filter(node -> rowOf(node) > removed)
                .forEach(node -> GridPane.setRowIndex(node, rowOf(node) - 1));
    }

    private static int rowOf(Node node) {
        return Objects.requireNonNullElse(GridPane.getRowIndex(node), 0);
    }

    @FXML
    void apply() {
        try {
            Crowd.SeatChoice popular = List.copyOf(SEAT_CHOICES.keySet())
                    .get(seatChoice.getSelectionModel().getSelectedIndex());
            RaceSettings settings = new RaceSettings(
                    scripts.get(script.getSelectionModel().getSelectedIndex()),
                    whole(size, "The crowd's size", 0, Crowd.MAX_SIZE),
                    duration(over, "The arrival time"),
                    popular,
                    popular == Crowd.SeatChoice.LISTED ? seats() : List.of(),
                    duration(think, "The think time"),
                    duration(pay, "The payment time"),
                    duration(hold, "The hold's length"),
                    engine.getValue().equals(Engine.MYSQL.product()) ? Engine.MYSQL : Engine.POSTGRES,
                    isolation.getValue(),
                    whole(pool, "The pool's size", 1, Scenario.MAX_POOL));
            player.open(settings.equals(RaceSettings.of(scenario)) ? scenario : settings.applyTo(scenario));
            close.run();
            if (settings.size() > 0) {
                transport.playOrPause();
            }
        } catch (BadInputException e) {
            error.setText(e.getMessage());
            Views.show(error, true);
        }
    }

    private List<String> seats() {
        return Stream.of(seats.getText().strip().split("[\\s,;]+"))
                .map(typed -> scenario.venue()
                        .find(typed)
                        .orElseThrow(() -> new BadInputException(
                                typed.isEmpty()
                                        ? "Name the seats, as in 12A 12B."
                                        : "There is no seat " + typed + " here."))
                        .id())
                .toList();
    }

    private static int whole(TextField field, String name, int min, int max) {
        String digits = field.getText().strip().replaceAll("[,_ ](?=\\d{3})", "");
        if (!digits.matches("\\d{1,9}") || Integer.parseInt(digits) < min || Integer.parseInt(digits) > max) {
            throw new BadInputException(
                    name + " must be a whole number from " + min + " to " + Words.number(max) + ".");
        }
        return Integer.parseInt(digits);
    }

    private static Duration duration(TextField field, String name) {
        return Durations.parse(field.getText())
                .orElseThrow(() -> new BadInputException(name + " must be " + Durations.HINT + "."));
    }
}
