package seatrace.race.setup;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import seatrace.engine.Schema;
import seatrace.scenario.Scenario;
import seatrace.sql.Setup;

/** Runs a scenario's {@code setup}, which has a minute, or the scenario's limit for a statement if that is longer. */
final class ScenarioSetup {
    private static final Duration USUAL_LIMIT = Duration.ofSeconds(60);

    private ScenarioSetup() {}

    static void run(Schema schema, Scenario.Database database) throws SQLException {
        Setup setup = database.setup();
        if (setup != null) {
            schema.setUp(setup, Collections.max(List.of(USUAL_LIMIT, database.statementLimit())));
        }
    }
}
