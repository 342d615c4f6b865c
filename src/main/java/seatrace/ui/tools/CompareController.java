package seatrace.ui.tools;

import java.util.List;
import java.util.Locale;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.CustomMenuItem;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Slider;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import seatrace.app.Model;
import seatrace.app.Tool;
import seatrace.app.tools.CompareModel;
import seatrace.io.Words;
import seatrace.lab.Comparison;
import seatrace.ui.canvas.Surface;
import seatrace.ui.controls.FilePicker;
import seatrace.ui.controls.SaveMenu;
import seatrace.ui.controls.Views;

/** The comparison and its controls. */
final class CompareController implements Tool.Controller {
    private final Model model;
    private final FilePicker picker;
    private final CompareModel comparing;
    private final Surface sheet = new Surface();
    private boolean refreshing;

    @FXML
    private VBox root;

    @FXML
    private MenuButton choices;

    @FXML
    private MenuButton repeats;

    @FXML
    private Button run;

    @FXML
    private Label status;

    @FXML
    private HBox results;

    @FXML
    private Button play;

    @FXML
    private Slider cursor;

    @FXML
    private Label position;

    @FXML
    private ToggleButton replayTab;

    @FXML
    private ToggleButton tableTab;

    @FXML
    private MenuButton save;

    CompareController(Model model, FilePicker picker) {
        this.model = model;
        this.picker = picker;
        comparing = model.comparing;
    }

    @Override
    public Parent load() {
        Views.load("compare", this);
        sheet.setId("comparison");
        VBox.setVgrow(sheet, Priority.ALWAYS);
        root.getChildren().add(1, sheet);
        for (int times : List.of(1, 3, 5, 10)) {
            MenuItem item = new MenuItem(Words.count(times, "run") + " each");
            item.setOnAction(event -> comparing.repeats = times);
            repeats.getItems().add(item);
        }
        cursor.valueProperty().addListener((value, before, now) -> {
            if (!refreshing) {
                comparing.cursor = now.doubleValue();
                comparing.playing = false;
                comparing.table = false;
            }
        });
        SaveMenu.fill(save, "comparison", model, picker, () -> comparing.report(model.preferences.theme));
        return root;
    }

    @Override
    public void refresh(double scale) {
        choices.setText(Words.list(
                comparing.entrants().stream().map(Comparison.Entrant::label).toList(), 4));
        repeats.setText(Words.count(comparing.repeats, "run") + " each");
        run.setText(comparing.experiment.isRunning() ? "Cancel" : "Run them");
        status.setText(comparing.status());
        results.setVisible(comparing.result().isPresent());
        sheet.setVisible(results.isVisible());
        play.setText(comparing.playing ? "Pause" : "Play");
        refreshing = true;
        cursor.setMax(Math.max(1e-3, comparing.length()));
        cursor.setBlockIncrement(comparing.inSeconds() ? cursor.getMax() / 50 : 1);
        cursor.setValue(comparing.cursor);
        refreshing = false;
        position.setText(
                comparing.inSeconds()
                        ? String.format(Locale.ROOT, "%.1f s of %.1f", comparing.cursor, comparing.length())
                        : "step " + (int) comparing.cursor + " of " + (int) comparing.length());
        replayTab.setSelected(!comparing.table);
        tableTab.setSelected(comparing.table);
        comparing.figure(model.preferences.theme).ifPresent(figure -> sheet.paint(figure, scale));
    }

    @FXML
    void listChoices() {
        choices.getItems()
                .setAll(comparing.choices().stream()
                        .map(entrant -> {
                            CheckBox box = new CheckBox(entrant.label());
                            box.setMnemonicParsing(false);
                            box.setSelected(comparing.isChosen(entrant.label()));
                            box.setMouseTransparent(true);
                            CustomMenuItem item = new CustomMenuItem(box, false);
                            item.setOnAction(event -> {
                                comparing.toggle(entrant.label());
                                box.setSelected(comparing.isChosen(entrant.label()));
                            });
                            return item;
                        })
                        .toList());
    }

    @FXML
    void run() {
        if (comparing.experiment.isRunning()) {
            comparing.experiment.cancel();
        } else {
            comparing.start();
        }
    }

    @FXML
    void play() {
        comparing.playOrPause();
    }

    @FXML
    void showReplay() {
        comparing.table = false;
    }

    @FXML
    void showTable() {
        comparing.table = true;
    }
}
