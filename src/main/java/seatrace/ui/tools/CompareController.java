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
import seatrace.app.store.Preferences;
import seatrace.app.tools.CompareModel;
import seatrace.io.Words;
import seatrace.lab.Comparison;
import seatrace.ui.canvas.Surface;
import seatrace.ui.controls.FileActions;
import seatrace.ui.controls.SaveMenu;
import seatrace.ui.controls.Views;

/** The comparison and its controls. */
public final class CompareController implements ToolController {
    private final Preferences preferences;
    private final CompareModel compare;
    private final FileActions files;
    private final Surface figureView = new Surface();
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

    public CompareController(Preferences preferences, CompareModel compare, FileActions files) {
        this.preferences = preferences;
        this.compare = compare;
        this.files = files;
    }

    @Override
    public Parent load() {
        Views.load("compare", this);
        figureView.setId("comparison");
        VBox.setVgrow(figureView, Priority.ALWAYS);
        root.getChildren().add(1, figureView);
        for (int times : List.of(1, 3, 5, 10)) {
            MenuItem item = new MenuItem(Words.count(times, "run") + " each");
            item.setOnAction(event -> compare.setRepeats(times));
            repeats.getItems().add(item);
        }
        cursor.valueProperty().addListener((value, before, now) -> {
            if (!refreshing) {
                compare.seek(now.doubleValue());
            }
        });
        SaveMenu.fill(save, "comparison", files, () -> compare.report(preferences.theme()));
        return root;
    }

    @Override
    public void refresh(double scale) {
        choices.setText(Words.list(
                compare.entrants().stream().map(Comparison.Entrant::label).toList(), 4));
        repeats.setText(Words.count(compare.repeats(), "run") + " each");
        run.setText(compare.isRunning() ? "Cancel" : "Run them");
        status.setText(compare.status());
        results.setVisible(compare.result().isPresent());
        figureView.setVisible(results.isVisible());
        play.setText(compare.isPlaying() ? "Pause" : "Play");
        refreshing = true;
        cursor.setMax(Math.max(1e-3, compare.length()));
        cursor.setBlockIncrement(compare.inSeconds() ? cursor.getMax() / 50 : 1);
        cursor.setValue(compare.cursor());
        refreshing = false;
        position.setText(
                compare.inSeconds()
                        ? String.format(Locale.ROOT, "%.1f s of %.1f", compare.cursor(), compare.length())
                        : "step " + (int) compare.cursor() + " of " + (int) compare.length());
        replayTab.setSelected(!compare.showsTable());
        tableTab.setSelected(compare.showsTable());
        compare.figure(preferences.theme()).ifPresent(figure -> figureView.paint(figure, scale));
    }

    @FXML
    void listChoices() {
        choices.getItems()
                .setAll(compare.choices().stream()
                        .map(entrant -> {
                            CheckBox box = new CheckBox(entrant.label());
                            box.setMnemonicParsing(false);
                            box.setSelected(compare.isChosen(entrant.label()));
                            box.setMouseTransparent(true);
                            CustomMenuItem item = new CustomMenuItem(box, false);
                            item.setOnAction(event -> {
                                compare.toggle(entrant.label());
                                box.setSelected(compare.isChosen(entrant.label()));
                            });
                            return item;
                        })
                        .toList());
    }

    @FXML
    void run() {
        if (compare.isRunning()) {
            compare.cancel();
        } else {
            compare.start();
        }
    }

    @FXML
    void play() {
        compare.playOrPause();
    }

    @FXML
    void showReplay() {
        compare.showTable(false);
    }

    @FXML
    void showTable() {
        compare.showTable(true);
    }
}
