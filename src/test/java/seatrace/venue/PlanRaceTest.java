package seatrace.venue;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import seatrace.Races;
import seatrace.io.TextFiles;
import seatrace.race.Director;
import seatrace.race.Outcome;
import seatrace.scenario.files.Library;

class PlanRaceTest {
    @TempDir
    Path folder;

    @Test
    void aCrowdBuysEverySeatOfAPretixPlanAndItsCategoriesReachTheDatabase() throws IOException {
        Files.writeString(folder.resolve("hall.json"), TextFiles.resource("/samples/hall.json"));
        Outcome outcome = Director.run(
                        Races.server(),
                        Library.open(Files.writeString(
                                                folder.resolve("s.yaml"),
                                                "{venue: hall.json, crowd: {size: 60, over: 0, script: row-lock}, values: {balcony: \"SELECT count(*) FROM seats WHERE category = 'Upper'\"}}")
                                        .toString())
                                .variant(null)
                                .scenario())
                .outcome();
        assertThat(List.of(outcome.tickets(), outcome.values().get("balcony"))).isEqualTo(List.of(5L, "2"));
    }
}
