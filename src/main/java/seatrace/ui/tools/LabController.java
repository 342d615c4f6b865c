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
import seatrace.app.Model;
import seatrace.app.Tool;
import seatrace.app.tools.LabModel;
import seatrace.export.Report;
import seatrace.io.BadInputException;
import seatrace.io.Words;
import seatrace.lab.Sweep;
import seatrace.report.Reports;
import seatrace.scenario.script.Durations;
import seatrace.ui.canvas.Surface;
import seatrace.ui.controls.FilePicker;
import seatrace.ui.controls.SaveMenu;
import seatrace.ui.controls.Views;

/** The contention lab and its controls. */
final class LabController implements Tool.Controller {
    private final Model model;
    private final FilePicker picker;
    private final LabModel lab;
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

    LabController(Model model, FilePicker picker) {
        this.model = model;
        this.picker = picker;
        lab = model.lab;
    }

    @Override
    public Parent load() {
        Views.load("lab", this);
        figureView.setId("plots");
        VBox.setVgrow(figureView, Priority.ALWAYS);
        root.getChildren().add(figureView);
        lambda.setText(Words.figure(lab.sweep().settings().perSecond()));
        window.setText(Durations.format(lab.sweep().settings().window()));
        SaveMenu.fill(save, "contention", model, picker, () -> {
            Report report = Reports.of(lab.sweep(), model.preferences.theme);
            return Optional.of(() -> report);
        });
        return root;
    }

    @Override
    public void refresh(double scale) {
        Sweep sweep = lab.sweep();
        boolean running = lab.experiment.isRunning();
        run.setText(running ? "Cancel" : "Sweep λt");
        status.setText(
                running
                        ? "Measuring point "
                                + Math.min(Sweep.length(), sweep.points().size() + 1) + " of " + Sweep.length() + "…"
                        : sweep.points().isEmpty()
                                ? "Fans arrive at λ a second, and each needs the row for t."
                                : sweep.stamp());
        figureView.paint(Reports.plots(sweep, model.preferences.theme), scale);
    }

    @FXML
    void run() {
        if (lab.experiment.isRunning()) {
            lab.experiment.cancel();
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
            model.notices.dismiss();
        } catch (BadInputException e) {
            model.notices.showError(e);
        }
    }
}
