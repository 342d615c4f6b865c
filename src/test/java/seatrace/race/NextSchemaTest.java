package seatrace.race;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import seatrace.Races;
import seatrace.scenario.Scenario;
import seatrace.scenario.files.Library;

class NextSchemaTest {
    private static Scenario scenario(String lesson, int variant) {
        return Library.open(lesson).variants().get(variant).scenario();
    }

    @Test
    void aSchemaMadeAheadServesItsOwnScenarioOnce() {
        Scenario next = scenario("last-seat", 0);
        try (NextSchema ahead = new NextSchema()) {
            ahead.prepare(Races.server(), next);
            try (Race other = ahead.open(Races.server(), scenario("last-seat", 1))) {
                assertThat(other.trace().header().variant()).isEqualTo("Row lock");
            }
            assertThat(ahead.isReady(Races.server(), next)).isTrue();
            try (Race race = ahead.open(Races.server(), next)) {
                assertThat(race.trace().header().variant()).isEqualTo("Read, then write");
            }
            assertThat(ahead.isReady(Races.server(), next)).isFalse();
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "now() | false",
                "CURRENT_DATE | false",
                "clock_timestamp() | false",
                "make_date(2030, 1, 1) | true"
            })
    void rowsMadeFromTheTimeAreNotMadeAhead(String value, boolean keeps, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("own.yaml"), """
                setup: CREATE TABLE due AS SELECT %s AS at;
                fans:
                  - {name: Ana, script: read}
                scripts:
                  read: SELECT * FROM due;
                """.formatted(value));
        assertThat(NextSchema.keeps(scenario(file.toString(), 0))).isEqualTo(keeps);
    }
}
