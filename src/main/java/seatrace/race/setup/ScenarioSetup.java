package seatrace.race.setup;

import java.sql.SQLException;
import seatrace.engine.Errors;
import seatrace.engine.Schema;
import seatrace.scenario.Query;
import seatrace.scenario.Scenario;

/** Runs a scenario's {@code setup}, and reports a failure at its line. */
final class ScenarioSetup {
    private ScenarioSetup() {}

    static void run(Schema schema, Scenario.Database database) throws SQLException {
        Query setup = database.setup();
        if (setup == null) {
            return;
        }
        try {
            schema.setUp(setup.sql());
        } catch (SQLException e) {
            if (Errors.isConnectionLost(e)) {
                throw e;
            }
            throw setup.place().down(Errors.lineOffset(e, setup.sql())).error("the setup failed: " + Errors.words(e));
        }
    }
}
