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
    }

    @FXML
    void initialize() {
        for (Tool tool : Tool.values()) {
            ToggleButton button =
                    Views.toggle(tool.label, () -> model.focus.tool = model.focus.tool == tool ? null : tool);
            button.getStyleClass().add("tool-tab");
            button.setUserData(tool);
            tools.getChildren().add(button);
        }
        Popup hints = new Popup(hint, popup -> hints());
        hint.setOnAction(event -> hints.toggle());
    }

    /** The hints seen so far, over a button for the next. */
    private Parent hints() {
        VBox sheet = new VBox();
        sheet.getStyleClass().addAll("sheet", "hints");
        if (model.contest.hintsSeen().isEmpty()) {
            model.contest.revealHint();
        }
        listHints(sheet);
        return sheet;
    }

    private void listHints(VBox sheet) {
        List<String> seen = model.contest.hintsSeen();
        sheet.getChildren()
                .setAll(IntStream.range(0, seen.size())
                        .mapToObj(i -> new Label((i + 1) + ".  " + seen.get(i)))
                        .toList());
        sheet.getChildren().forEach(label -> ((Label) label).setMinHeight(Region.USE_PREF_SIZE));
        if (seen.size()
                < model.contest.challenge().map(open -> open.hints().size()).orElse(0)) {
            Button more = new Button("Another hint");
            more.setOnAction(event -> {
                model.contest.revealHint();
                listHints(sheet);
            });
            sheet.getChildren().add(more);
        }
    }

    @SuppressWarnings("ReferenceEquality")
    public // Asked every frame; a lesson is replaced, never changed.
    void refresh() {
        Lesson lesson = model.session.lesson();
        if (lesson != shown) {
            shown = lesson;
            variants.getChildren()
                    .setAll(lesson.variants().stream()
                            .map(variant -> chip(lesson, variant))
                            .toList());
        }
        for (Node chip : variants.getChildren()) {
            ((ToggleButton) chip)
                    .setSelected(chip.getUserData() == model.session.variant().orElse(null));
        }
        Optional<Challenge> open = model.contest.challenge();
        Views.show(
                variants,
                (!model.session.isRecording() || model.session.variant().isPresent())
                        && open.isEmpty()
                        && (lesson.variants().size() > 1
                                || model.session.variant().isEmpty()));
        Views.show(challenge, open.isPresent());
        goal.setText(open.map(found -> "Goal: " + found.goal()).orElse(""));
        Views.show(hint, open.filter(found -> !found.hints().isEmpty()).isPresent());
        Views.show(won, model.contest.hasWon(lesson.id()));
        for (Node button : tools.getChildren()) {
            ((ToggleButton) button).setSelected(model.focus.tool == button.getUserData());
            button.setDisable(!model.canUseTools());
        }
    }

    private ToggleButton chip(Lesson lesson, Lesson.Variant variant) {
        ToggleButton chip = Views.toggle(variant.shownLabel(), () -> model.session.open(lesson, variant));
        chip.setUserData(variant);
        chip.getStyleClass().add("chip");
        return chip;
    }
}
