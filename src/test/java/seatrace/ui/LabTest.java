package seatrace.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.control.MenuButton;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.slide.Panel;
import seatrace.ui.canvas.Surface;
import seatrace.venue.Venues;

class LabTest {
    @TempDir
    Path home;

    @Test
    void twoVariantsAreComparedReplayedAndSaved() throws Exception {
        try (App app = new App("retry-storm", home)) {
            app.choose("Tools", "Compare");
            app.interact(() -> app.model.compare.setRepeats(1));
            app.press("#compare");
            app.press("Figures");
            app.until(() -> ((Surface) app.stage.getScene().lookup("#comparison"))
                    .description()
                    .contains("attempts 10,945"));

            app.picked = home.resolve("storm.csv");
            app.interact(() -> app.lookup("#saveComparison")
                    .queryAs(MenuButton.class)
                    .getItems()
                    .get(2)
                    .fire());
            app.until(() -> Files.exists(app.picked));
            assertThat(Files.readAllLines(app.picked))
                    .hasSize(3)
                    .last()
                    .asString()
                    .startsWith("Conditional update,10,10,10,0");
        }
    }

    @Test
    void theStadiumZoomsFromDotsToOneSeat() throws Exception {
        try (App app = new App("cup-final", home)) {
            app.until(() -> app.pane(Panel.MAP).spots().anyMatch(spot -> spot.target() instanceof HitTarget.OnPlan));
            assertThat(app.onFx(() -> app.pane(Panel.MAP).spots().count())).isOne();
            for (int i = 0; i < 6; i++) {
                app.press("#mapIn");
            }

            String best = Venues.named("stadium").best().id();
            app.clickSeat(best);
            app.untilPaneSays(Panel.SEAT, best + ", Free");
        }
    }
}
