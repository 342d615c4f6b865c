package seatrace.ui.tools;

import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.Cursor;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import seatrace.app.store.Preferences;
import seatrace.app.tools.IsolationModel;
import seatrace.draw.paint.HitTarget;
import seatrace.export.Report;
import seatrace.lab.IsolationTable;
import seatrace.report.IsolationReport;
import seatrace.ui.canvas.Surface;
import seatrace.ui.controls.FileActions;
import seatrace.ui.controls.SaveMenu;
import seatrace.ui.controls.Views;

/** The table of anomalies and its buttons. */
public final class IsolationController implements ToolController {
    private final Preferences preferences;
    private final IsolationModel isolation;
    private final FileActions files;
    private final Surface grid = new Surface();

    @FXML
    private VBox root;

    @FXML
    private Button run;

    @FXML
    private Label status;

    @FXML
    private MenuButton save;

    public IsolationController(Preferences preferences, IsolationModel isolation, FileActions files) {
        this.preferences = preferences;
        this.isolation = isolation;
        this.files = files;
    }

    @Override
    public Parent load() {
        Views.load("isolation", this);
        grid.setId("anomalies");
        VBox.setVgrow(grid, Priority.ALWAYS);
        root.getChildren().add(grid);
        grid.setOnMouseMoved(event ->
                grid.setCursor(grid.spotAt(event.getX(), event.getY()).isPresent() ? Cursor.HAND : Cursor.DEFAULT));
        grid.setOnMouseClicked(event -> grid.spotAt(event.getX(), event.getY())
                .ifPresent(spot -> isolation.open(((HitTarget.OnCell) spot.target()).index())));
        grid.setOnKeyPressed(this::key);
        SaveMenu.fill(save, "isolation", files, () -> {
            Report report = IsolationReport.of(isolation.table(), preferences.theme());
            return Optional.of(() -> report);
        });
        return root;
    }

    private void key(KeyEvent event) {
        switch (event.getCode()) {
            case RIGHT -> isolation.move(1, 0);
            case LEFT -> isolation.move(-1, 0);
            case DOWN -> isolation.move(0, 1);
            case UP -> isolation.move(0, -1);
            case ENTER -> isolation.open(Math.max(0, isolation.selected()));
            default -> {
                return;
            }
        }
        event.consume();
    }

    @Override
    public void refresh(double scale) {
        isolation.measureOnce();
        IsolationTable table = isolation.table();
        run.setText(isolation.isRunning() ? "Cancel" : "Measure again");
        status.setText((isolation.isRunning()
                        ? table.findings().size() + " of " + table.cells().size() + " races have run"
                        : table.stamp())
                + ". Click a cell to watch its race.");
        grid.paint(IsolationReport.grid(table, isolation.selected(), preferences.theme()), scale);
    }

    @FXML
    void run() {
        if (isolation.isRunning()) {
            isolation.cancel();
        } else {
            isolation.measure();
        }
    }
}
