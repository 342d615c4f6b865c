package seatrace.ui.tools;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.Function;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import seatrace.app.Tool;

/** Holds whichever tool is open, beside the button that closes it. */
public final class Drawer extends HBox {
    private record Built(ToolController controller, Parent root) {}

    private final Function<Tool, ToolController> controllers;
    private final Map<Tool, Built> built = new EnumMap<>(Tool.class);
    private final StackPane place = new StackPane();

    public Drawer(Function<Tool, ToolController> controllers, Runnable close) {
        this.controllers = controllers;
        getStyleClass().add("drawer");
        Button button = new Button("×");
        button.setId("closeTool");
        button.setAccessibleText("Close the tool");
        button.setMinWidth(USE_PREF_SIZE);
        button.setOnAction(event -> close.run());
        place.setMinSize(0, 0);
        setHgrow(place, Priority.ALWAYS);
        getChildren().addAll(place, button);
    }

    public void show(Tool tool, double scale) {
        Built open = built.computeIfAbsent(tool, this::build);
        if (!place.getChildren().contains(open.root())) {
            place.getChildren().setAll(open.root());
        }
        open.controller().refresh(scale);
    }

    private Built build(Tool tool) {
        ToolController controller = controllers.apply(tool);
        return new Built(controller, controller.load());
    }
}
