package seatrace.ui.tools;

import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import seatrace.app.Model;
import seatrace.app.Tool;
import seatrace.app.tools.ExplorerModel;
import seatrace.draw.figures.OrderGrid;
import seatrace.draw.paint.HitTarget;
import seatrace.lab.Order;
import seatrace.trace.Grade;
import seatrace.ui.canvas.Surface;
import seatrace.ui.controls.FilePicker;
import seatrace.ui.controls.Views;

/** The grid of orders and its buttons. */
final class ExplorerController implements Tool.Controller {
    private final Model model;
    private final FilePicker picker;
    private final ExplorerModel exploring;
    private final Surface grid = new Surface();

    @FXML
    private VBox root;

    @FXML
    private Button explore;

    @FXML
    private Button shortest;

    @FXML
    private Button save;

    @FXML
    private Label status;

    @FXML
    private Label detail;

    ExplorerController(Model model, FilePicker picker) {
        this.model = model;
        this.picker = picker;
        exploring = model.exploring;
    }

    @Override
    public Parent load() {
        Views.load("explorer", this);
        grid.setId("orders");
        VBox.setVgrow(grid, Priority.ALWAYS);
        root.getChildren().add(1, grid);
        grid.setOnMouseClicked(event -> grid.spotAt(event.getX(), event.getY()).ifPresent(spot -> {
            grid.requestFocus();
            exploring.select(((HitTarget.OnOrder) spot.target()).index());
            exploring.replay();
        }));
        grid.setOnKeyPressed(event -> {
            switch (event.getCode()) {
                case RIGHT, DOWN -> exploring.select(exploring.selected() + 1);
                case LEFT, UP -> exploring.select(exploring.selected() - 1);
                case ENTER -> exploring.replay();
                default -> {
                    return;
                }
            }
            event.consume();
        });
        return root;
    }

    @Override
    public void refresh(double scale) {
        explore.setText(exploring.isRunning() ? "Cancel" : "Try every order");
        status.setText(exploring.status());
        Optional<Order> failure = exploring.shortestFailure();
        Views.show(shortest, failure.isPresent());
        Views.show(save, failure.isPresent() || exploring.selectedOrder().isPresent());
        Views.styleClass(
                detail,
                "at-fault",
                exploring
                        .selectedOrder()
                        .or(() -> failure)
                        .filter(order -> order.grade() == Grade.SCRIPT_ERROR)
                        .isPresent());
        detail.setText(exploring
                .selectedOrder()
                .map(order -> order.initials() + ": " + (order.fails() ? order.why() : "fine"))
                .or(() -> failure.map(order -> "Shortest failure, " + order.initials() + ": " + order.why()))
                .orElse(exploring.cells().isEmpty() ? "" : "Click an order to replay it."));
        grid.paint(new OrderGrid(exploring.cells(), exploring.selected(), model.preferences.theme), scale);
    }

    @FXML
    void explore() {
        if (exploring.isRunning()) {
            exploring.cancel();
        } else {
            exploring.start();
        }
    }

    @FXML
    void shortest() {
        exploring.replayShortestFailure();
    }

    @FXML
    void save() {
        exploring
                .file()
                .ifPresent(text -> picker.toSave("order", ".yaml").ifPresent(file -> model.saveText(file, text)));
    }
}
