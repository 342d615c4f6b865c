package seatrace.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import seatrace.Races;
import seatrace.app.play.Run;
import seatrace.draw.slide.Panel;
import seatrace.scenario.script.Script;
import seatrace.sql.Dialect;

class OwnTablesWindowTest {
    @TempDir
    Path home;

    private App open() throws Exception {
        Path file = Files.writeString(home.resolve("accounts.yaml"), """
    setup: CREATE TABLE acct (id int PRIMARY KEY, n int); INSERT INTO acct VALUES (1, 0), (2, 0)
    scripts: {add: UPDATE acct SET n = n + 1 WHERE id = 1;}
    fans: [{name: Ana, script: add}]
    closing: That is all.
    """);
        App app = new App(file.toString(), home);
        app.until(() -> app.model.player.run().phase() == Run.Phase.FINISHED);
        app.clickOn(app.pane(Panel.MAP)).type(KeyCode.END);
        app.untilPaneSays(Panel.CAPTION, "That is all.");
        return app;
    }

    @Test
    void aRaceWithoutTicketsOffersNoSeatAndItsFansAreStillPlayedByHand() throws Exception {
        try (App app = open()) {
            app.type(KeyCode.PLUS, KeyCode.ENTER);
            app.press("Story");
            app.untilPaneSays(Panel.VERDICT, "Verdict");
            assertThat(app.onFx(() -> app.pane(Panel.MAP).description()
                            + app.pane(Panel.VERDICT).description()))
                    .doesNotContainPattern("(?i)seat|ticket|sold");

            app.press("Join as a fan");
            app.press("Run script");
            app.press("Step Ana");
            app.untilPaneSays(Panel.MAP, "id 1, n 2");
            app.interact(() -> app.model.manual.type(
                    Script.typed("DELETE FROM acct WHERE id = 2", Dialect.POSTGRES), reply -> {}));
            app.untilPaneSays(Panel.MAP, "id 2, n 0, deleted");
        }
    }

    @Test
    void afterTheLastStepTheWindowStillFollowsRowsAndLocks() throws Exception {
        try (App app = open();
                Connection psql = Races.psql(app.onFx(() -> app.model.player.run().race))) {
            Races.sql(psql, "UPDATE acct SET n = 42 WHERE id = 2");
            app.untilPaneSays(Panel.MAP, "id 2, n 42, changed");
            Races.sql(psql, "BEGIN; SELECT 1 FROM acct WHERE id = 2 FOR UPDATE");
            app.untilPaneSays(Panel.MAP, "id 2, n 42, locked by");
            Races.sql(psql, "COMMIT");
            app.untilPaneSays(Panel.MAP, "id 2, n 42, changed");
        }
    }
}
