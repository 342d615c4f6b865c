package seatrace.ui.tools;

import java.util.EnumMap;
import java.util.Map;
import javafx.scene.Parent;
import javafx.scene.layout.StackPane;
import seatrace.app.Model;
import seatrace.app.Tool;
import seatrace.ui.controls.FileActions;

/** Holds whichever tool is open. */
public final class Drawer extends StackPane {
    private record Built(ToolController controller, Parent root) {}

    private final Model model;
    private final FileActions files;
    private final Map<Tool, Built> built = new EnumMap<>(Tool.class);

    public Drawer(Model model, FileActions files) {
        this.model = model;
        this.files = files;
        getStyleClass().add("drawer");
    }

    public void show(Tool tool, double scale) {
        Built open = built.computeIfAbsent(tool, this::build);
        if (!getChildren().contains(open.root())) {
            getChildren().setAll(open.root());
        }
        open.controller().refresh(scale);
    }

    private Built build(Tool tool) {
        ToolController controller =
                switch (tool) {
                    case EDITOR -> new EditorController(model, files);
                    case CONSOLE -> new ConsoleController(model.player, model.manual, model.tasks);
                    case COMPARE -> new CompareController(model.preferences, model.compare, files);
                    case LAB -> new LabController(model.preferences, model.notices, model.lab, files);
                    case ISOLATION -> new IsolationController(model.preferences, model.isolation, files);
                    case EXPLORER -> new ExplorerController(model.preferences, model.explorer, files);
                };
        return new Built(controller, controller.load());
    }
}
