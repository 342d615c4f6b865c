package seatrace.ui.bars;

import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import seatrace.app.play.FanKeys;
import seatrace.app.play.ManualPlay;
import seatrace.ui.controls.Views;

/** A button and a key for each fan. A button keeps its place and its meaning, and is disabled while it has no step to send. */
public final class StepButtons extends HBox {
    private final ManualPlay manual;
    private List<String> names = List.of();

    StepButtons(ManualPlay manual) {
        this.manual = manual;
        getStyleClass().add("step-buttons");
    }

    /** The buttons of the {@code suggested} fans stand out. */
    void refresh(List<String> fans, boolean abbreviated, List<String> suggested) {
        if (!fans.equals(names)) {
            names = fans;
            getChildren()
                    .setAll(IntStream.range(0, fans.size())
                            .mapToObj(this::button)
                            .toList());
        }
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            Button button = (Button) getChildren().get(i);
            Views.say(button, abbreviated ? FanBarController.initial(name) + " ›" : "Step " + name);
            button.setContentDisplay(abbreviated ? ContentDisplay.TEXT_ONLY : ContentDisplay.RIGHT);
            button.setDisable(!manual.canStep(name));
            Views.styleClass(button, "go", !button.isDisable() && suggested.contains(name));
        }
    }

    private Button button(int index) {
        String name = names.get(index);
        Button button = new Button();
        button.setId("step-" + index);
        button.setMnemonicParsing(false);
        button.setAccessibleText("Step " + name);
        button.setOnAction(event -> manual.step(name));
        String letter = FanKeys.shown(index, names, false);
        if (!letter.isEmpty()) {
            Label key = new Label(letter);
            key.getStyleClass().add("key-cap");
            button.setGraphic(key);
        }
        return button;
    }
}
