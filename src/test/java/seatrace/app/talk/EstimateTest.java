package seatrace.app.talk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import seatrace.scenario.Engine;
import seatrace.scenario.files.Talks;

@Tag("fast")
class EstimateTest {
    @ParameterizedTest
    @CsvSource({"ten-minutes,10", "forty-minutes,40", "ninety-minutes,90"})
    void aShippedTalkTakesAboutAsLongAsItsNameSays(String id, long minutes) {
        assertThat(new Estimate(Talks.open(id, Engine.POSTGRES)).total()).isCloseTo(60 * minutes, withinPercentage(10));
    }

    @Test
    void aSpeakerIsOnTimeThroughoutAPartsOwnTime() {
        String text = "{talk: T, parts: [{slide: A}, {slide: B, notes: " + "word ".repeat(90) + "}]}";
        Estimate estimate = new Estimate(Talks.read(text, "talk.yaml", Engine.POSTGRES));
        assertThat(Estimate.clock(estimate.lengthOf(1))).isEqualTo("1:00");
        assertThat(estimate.lateness(1, 5)).isEqualTo(-15);
        assertThat(estimate.lateness(1, 20)).isZero();
        assertThat(estimate.lateness(1, 80)).isZero();
        assertThat(estimate.lateness(1, 200)).isEqualTo(120);
    }
}
