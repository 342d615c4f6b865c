package seatrace.ui.bars;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import seatrace.app.play.LessonPlayer;
import seatrace.app.tools.ChallengeJudge;
import seatrace.app.tools.ExplorerModel;
import seatrace.scenario.Challenge;
import seatrace.scenario.Lesson;
import seatrace.ui.controls.Popup;
import seatrace.ui.controls.Views;

/** The middle of the top bar: the lesson's variants, or its challenge. */
public final class LessonBarController {
    private final LessonPlayer player;
    private final ChallengeJudge judge;
    private final ExplorerModel explorer;
    private final ChallengeMenu progress;
    private final VariantStrip variants;

    @FXML
    private StackPane root;

    @FXML
    private HBox challenge;

    @FXML
    private Label goal;

    @FXML
    private Button hint;

    @FXML
    private Label won;

    public LessonBarController(
            LessonPlayer player, ChallengeJudge judge, ExplorerModel explorer, ChallengeMenu progress) {
        this.player = player;
        this.judge = judge;
        this.explorer = explorer;
        this.progress = progress;
        variants = new VariantStrip(player::openVariant);
    }

    @FXML
    void initialize() {
        root.getChildren().add(variants);
        challenge.getChildren().add(0, progress);
        Popup hints = new Popup(hint, popup -> hints());
        hint.setOnAction(event -> hints.toggle());
    }

    /** The hints seen so far, over a button for the next. */
    private Parent hints() {
        VBox panel = new VBox();
        panel.getStyleClass().addAll("popup-panel", "hints");
        if (judge.hintsSeen().isEmpty()) {
            judge.revealHint();
        }
        listHints(panel);
        return panel;
    }

    private void listHints(VBox panel) {
        List<String> seen = judge.hintsSeen();
        panel.getChildren()
                .setAll(IntStream.range(0, seen.size())
                        .mapToObj(i -> new Label((i + 1) + ".  " + seen.get(i)))
                        .toList());
        panel.getChildren().forEach(label -> ((Label) label).setMinHeight(Region.USE_PREF_SIZE));
        if (seen.size() < judge.challenge().map(open -> open.hints().size()).orElse(0)) {
            Button more = new Button("Another hint");
            more.setOnAction(event -> {
                judge.revealHint();
                listHints(panel);
            });
            panel.getChildren().add(more);
        }
    }

    void refresh() {
        Lesson lesson = player.lesson();
        List<String> ids = lesson.variants().stream().map(Lesson.Variant::id).toList();
        int chosen = player.variant().map(variant -> ids.indexOf(variant.id())).orElse(-1);
        variants.refresh(
                lesson.variants().stream().map(Lesson.Variant::shownLabel).toList(), chosen);
        Optional<Challenge> open = judge.challenge();
        Views.show(variants, player.showsLesson() && open.isEmpty() && (ids.size() > 1 || chosen < 0));
        Views.show(challenge, open.isPresent());
        progress.refresh();
        Views.show(progress, player.lessonFile().isEmpty());
        goal.setText(open.map(found -> "Goal: " + found.goal()).orElse(""));
        Views.show(hint, open.filter(found -> !found.hints().isEmpty()).isPresent());
        Views.show(won, judge.hasWon(lesson.id()) && !explorer.hasFailedCheck());
    }

    /** The width in which every variant, or the whole goal, stands on one line. */
    double wantedWidth() {
        return root.prefWidth(-1);
    }
}
