package seatrace.ui.tools;

import java.util.EnumMap;
import java.util.Map;
import javafx.scene.Parent;
import javafx.scene.layout.StackPane;
import seatrace.app.Model;
import seatrace.app.Tool;
import seatrace.ui.controls.FilePicker;

/** Holds whichever tool is open. */
public final class Drawer extends StackPane {
    private record Built(Tool.Controller controller, Parent root) {}

    private final Model model;
    private final FilePicker picker;
    private final Map<Tool, Built> built = new EnumMap<>(Tool.class);

    public Drawer(Model model, FilePicker picker) {
        this.model = model;
        this.picker = picker;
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
        Tool.Controller controller =
                switch (tool) {
                    case EDITOR -> new EditorController(model, picker);
                    case CONSOLE -> new ConsoleController(model);
                    case COMPARE -> new CompareController(model, picker);
                    case LAB -> new LabController(model, picker);
                    case EXPLORER -> new ExplorerController(model, picker);
                };
        return new Built(controller, controller.load());
    }
}
