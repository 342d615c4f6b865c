package seatrace.draw.scene;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.TextStyle;

@Tag("fast")
class SceneMakerTest {
    private final SceneMaker maker = new SceneMaker((text, style) -> 10 * text.length());
    private final List<String> drawn = new ArrayList<>();

    /** Every seat has a still part of the same key. */
    private List<String> frame(String... labels) {
        drawn.clear();
        Scene scene = maker.make(painter -> {
            for (String label : labels) {
                painter.keyed(
                        label.charAt(0),
                        () -> painter.still("label", label, () -> {
                            drawn.add(label);
                            painter.text(label, 0, 0, TextStyle.BODY, 0);
                        }));
            }
            return List.of();
        });
        return scene.texts().stream().map(Mark.Lettering::text).toList();
    }

    @Test
    void aStillPartIsDrawnAgainOnlyWhenItsInputsChange() {
        frame("A free", "B free");
        assertThat(frame("B free", "A sold")).containsExactly("B free", "A sold");
        assertThat(drawn).containsExactly("A sold");
    }

    @Test
    void aPartThatLeftIsForgotten() {
        frame("A free");
        frame();
        frame("A free");
        assertThat(drawn).containsExactly("A free");
    }

    @Test
    void partsThatShareAKeyAreBothShown() {
        frame("A free", "A sold");
        assertThat(frame("A free", "A sold")).containsExactly("A free", "A sold");
        assertThat(drawn).isEmpty();
    }

    @Test
    void aShapeThatIsNowhereDoesNotHideItsGroup() {
        Box seat = new Box(1, 2, 3, 4);
        Scene scene = maker.make(painter -> {
            painter.keyed("seat", () -> {
                painter.fill(new Box(Double.NaN, 0, 5, 5), 0, 0);
                painter.fill(seat, 0, 0);
            });
            return List.of();
        });
        assertThat(scene.marks()).extracting(Mark::bounds).containsExactly(seat);
    }
}
