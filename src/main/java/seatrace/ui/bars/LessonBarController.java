package seatrace.ui.bars;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import seatrace.app.Model;
import seatrace.app.Tool;
import seatrace.scenario.Challenge;
import seatrace.scenario.Lesson;
import seatrace.ui.controls.Popup;
import seatrace.ui.controls.Views;

/** The row under the top bar: the lesson's variants or its challenge, and the tools. */
public final class LessonBarController {
    private final Model model;
    private final ChallengeMenu progress;
    private @Nullable Lesson shown;

    @FXML
    private HBox variants;

    @FXML
    private HBox challenge;

    @FXML
    private Label goal;

    @FXML
    private Button hint;

    @FXML
    private Label won;

    @FXML
    private HBox tools;

    public LessonBarController(Model model) {
        this.model = model;
        progress = new ChallengeMenu(model);
    }

    @FXML
    void initialize() {
        for (Tool tool : Tool.values()) {
            ToggleButton button = Views.toggle(tool.label, () -> model.viewState.toggleTool(tool));
            button.getStyleClass().add("tool-tab");
            button.setUserData(tool);
            tools.getChildren().add(button);
        }
        progress.getStyleClass().add("progress-menu");
        challenge.getChildren().add(0, progress);
        Popup hints = new Popup(hint, popup -> hints());
        hint.setOnAction(event -> hints.toggle());
    }

    /** The hints seen so far, over a button for the next. */
    private Parent hints() {
        VBox panel = new VBox();
        panel.getStyleClass().addAll("popup-panel", "hints");
        if (model.judge.hintsSeen().isEmpty()) {
            model.judge.revealHint();
        }
        listHints(panel);
        return panel;
    }

    private void listHints(VBox panel) {
        List<String> seen = model.judge.hintsSeen();
        panel.getChildren()
                .setAll(IntStream.range(0, seen.size())
                        .mapToObj(i -> new Label((i + 1) + ".  " + seen.get(i)))
                        .toList());
        panel.getChildren().forEach(label -> ((Label) label).setMinHeight(Region.USE_PREF_SIZE));
        if (seen.size()
                < model.judge.challenge().map(open -> open.hints().size()).orElse(0)) {
            Button more = new Button("Another hint");
            more.setOnAction(event -> {
                model.judge.revealHint();
                listHints(panel);
            });
            panel.getChildren().add(more);
        }
    }

    @SuppressWarnings("ReferenceEquality") // Asked every frame; a lesson is replaced, never changed.
    public void refresh() {
        Lesson lesson = model.player.lesson();
        if (lesson != shown) {
            shown = lesson;
            variants.getChildren()
                    .setAll(lesson.variants().stream()
                            .map(variant -> chip(lesson, variant))
                            .toList());
        }
        for (Node chip : variants.getChildren()) {
            ((ToggleButton) chip)
                    .setSelected(chip.getUserData() == model.player.variant().orElse(null));
        }
        Optional<Challenge> open = model.judge.challenge();
        Views.show(
                variants,
                (!model.player.isRecording() || model.player.variant().isPresent())
                        && open.isEmpty()
                        && (lesson.variants().size() > 1
                                || model.player.variant().isEmpty()));
        Views.show(challenge, open.isPresent());
        progress.refresh();
        Views.show(progress, model.player.lessonFile().isEmpty());
        goal.setText(open.map(found -> "Goal: " + found.goal()).orElse(""));
        Views.show(hint, open.filter(found -> !found.hints().isEmpty()).isPresent());
        Views.show(won, model.judge.hasWon(lesson.id()) && !model.explorer.hasFailedCheck());
        for (Node button : tools.getChildren()) {
            ((ToggleButton) button).setSelected(model.viewState.tool() == button.getUserData());
            Views.show(
                    button, button.getUserData() == Tool.ISOLATION ? model.isolation.applies() : model.canUseTools());
        }
    }

    private ToggleButton chip(Lesson lesson, Lesson.Variant variant) {
        ToggleButton chip = Views.toggle(variant.shownLabel(), () -> model.player.open(lesson, variant));
        chip.setUserData(variant);
        chip.getStyleClass().add("chip");
        return chip;
    }
}
