package seatrace.ui.popups;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import seatrace.app.tasks.BackgroundTasks;
import seatrace.io.Licences;

/** The version, our licence and the third-party notices. */
public final class AboutController {
    private final BackgroundTasks tasks;

    @FXML
    private Label version;

    /** A text area would lay out all the thousands of lines at once. */
    @FXML
    private ListView<String> licences;

    public AboutController(BackgroundTasks tasks) {
        this.tasks = tasks;
    }

    @FXML
    void initialize() {
        version.setText(
                "Seatrace " + requireNonNullElse(getClass().getPackage().getImplementationVersion(), "(unpackaged)"));
        tasks.inParallel(AboutController::lines, lines -> licences.getItems().setAll(lines));
    }

    private static List<String> lines() {
        return (Licences.own() + "\n" + Licences.thirdParty()).lines().toList();
    }
}
