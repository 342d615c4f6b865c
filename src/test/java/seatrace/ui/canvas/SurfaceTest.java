package seatrace.ui.canvas;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import javafx.scene.Group;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.stage.Stage;
import org.junit.jupiter.api.Test;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Figure;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Painter;
import seatrace.draw.paint.TextStyle;

/** What JavaFX itself draws, having been told only of dirty rectangles. */
class SurfaceTest {
    private record Token(double x, double y) implements Figure {
        @Override
        public List<HitTarget.Spot> draw(Painter painter, Box box) {
            painter.fill(box, 12, 0xDDEEFF);
            painter.fill(Box.around(x, y, 24, 24), 12, 0x7733BB);
            painter.text("A", x - 5, y + 5, TextStyle.TITLE, 0xFFFFFF);
            return List.of();
        }

        @Override
        public String describe() {
            return "a token";
        }
    }

    private static Surface surface() {
        Surface surface = new Surface();
        surface.setManaged(false);
        surface.resize(300, 200);
        new Stage().setScene(new Scene(new Group(surface)));
        return surface;
    }

    private static int[] drawn(Surface surface) {
        Image image = surface.snapshot(null, null);
        int[] pixels = new int[300 * 200];
        image.getPixelReader().getPixels(0, 0, 300, 200, PixelFormat.getIntArgbInstance(), pixels, 0, 300);
        return pixels;
    }

    @Test
    void itShowsTheLastFigureWhateverCameBefore() throws Exception {
        FxToolkit.registerPrimaryStage();
        WaitForAsyncUtils.waitForAsyncFx(60_000, () -> {
            Random random = new Random(5);
            Surface kept = surface();
            for (int frame = 0; frame < 30; frame++) {
                Token token;
                // The renderer may miss a frame.
                do {
                    token = new Token(random.nextDouble(20, 180), random.nextDouble(20, 110));
                    kept.paint(token, 1.5);
                } while (random.nextBoolean());
                if (frame % 7 == 6) {
                    kept.setVisible(false);
                    kept.setVisible(true);
                    kept.paint(token, 1.5);
                }
                Surface fresh = surface();
                fresh.paint(token, 1.5);
                assertThat(drawn(fresh)).contains(0xFF7733BB);
                assertThat(Arrays.mismatch(drawn(kept), drawn(fresh))).isEqualTo(-1);
            }
        });
    }
}
