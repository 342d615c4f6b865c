package seatrace.ui.tools;

import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextField;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import seatrace.app.store.Preferences;
import seatrace.app.tasks.Notices;
import seatrace.app.tools.LabModel;
import seatrace.export.Report;
import seatrace.io.BadInputException;
import seatrace.io.Words;
import seatrace.lab.Sweep;
import seatrace.report.Reports;
import seatrace.scenario.script.Durations;
import seatrace.ui.canvas.Surface;
import seatrace.ui.controls.FileActions;
import seatrace.ui.controls.SaveMenu;
import seatrace.ui.controls.Views;

/** The contention lab and its controls. */
public final class LabController implements ToolController {
    private final Preferences preferences;
    private final Notices notices;
    private final LabModel lab;
    private final FileActions files;
    private final Surface figureView = new Surface();

    @FXML
    private VBox root;

    @FXML
    private TextField lambda;

    @FXML
    private TextField window;

    @FXML
    private CheckBox exponential;

    @FXML
    private Button run;

    @FXML
    private Label status;

    @FXML
    private MenuButton save;

    public LabController(Preferences preferences, Notices notices, LabModel lab, FileActions files) {
        this.preferences = preferences;
        this.notices = notices;
        this.lab = lab;
        this.files = files;
    }

    @Override
    public Parent load() {
        Views.load("lab", this);
        figureView.setId("plots");
        VBox.setVgrow(figureView, Priority.ALWAYS);
        root.getChildren().add(figureView);
        lambda.setText(Words.figure(lab.sweep().settings().perSecond()));
        window.setText(Durations.format(lab.sweep().settings().window()));
        SaveMenu.fill(save, "contention", files, () -> {
            Report report = Reports.of(lab.sweep(), preferences.theme());
            return Optional.of(() -> report);
        });
        return root;
    }

    @Override
    public void refresh(double scale) {
        Sweep sweep = lab.sweep();
        boolean running = lab.isRunning();
        run.setText(running ? "Cancel" : "Sweep λt");
        status.setText(
                running
                        ? "Measuring point "
                                + Math.min(Sweep.length(), sweep.points().size() + 1) + " of " + Sweep.length() + "…"
                        : sweep.points().isEmpty()
                                ? "Fans arrive at λ a second, and each needs the row for t."
                                : sweep.stamp());
        figureView.paint(Reports.plots(sweep, preferences.theme()), scale);
    }

    @FXML
    void run() {
        if (lab.isRunning()) {
            lab.cancel();
            return;
        }
        try {
            String rate = lambda.getText().strip();
            if (!rate.matches("\\d{1,6}(\\.\\d+)?")) {
                throw new BadInputException("λ must be a number, such as 60 or 2.5");
            }
            lab.start(new Sweep.Settings(
                    Double.parseDouble(rate),
                    Durations.parse(window.getText())
                            .orElseThrow(() -> new BadInputException("t must be " + Durations.HINT)),
                    exponential.isSelected()));
            notices.dismiss();
        } catch (BadInputException e) {
            notices.showError(e);
        }
    }
}
