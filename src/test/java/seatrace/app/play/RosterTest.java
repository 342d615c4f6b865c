package seatrace.app.play;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import seatrace.scenario.FanPlan;
import seatrace.scenario.files.Library;

@Tag("fast")
class RosterTest {
    @ParameterizedTest
    @CsvSource({
        "row-lock, 12C, 12C, 12C / 12C",
        "row-lock, 12A, 12F, 12A / 12F",
        "row-lock, 12C 12D, 12D 12C, 12C / 12C",
        "row-lock, 12A 12B, 12C 12B, 12B / 12B",
        "pair-as-clicked, 12C, 12C, 12C 12D / 12D 12C",
        "pair-as-clicked, 12F, 12F, 12F 12E / 12E 12F",
        "pair-in-order, 12A 12E, 12E 12B, 12A 12E / 12E 12B",
        "row-lock, 99Z, 12B, 12B"
    })
    void fansWhoClashedStillDoUnderAnotherStrategy(String strategy, String ana, String ben, String carried) {
        Roster roster = new Roster(
                Library.fixture(LessonPlayer.BE_A_FAN).variant(strategy).scenario());

        List<FanPlan> plans = roster.carry(Map.of("Ana", List.of(ana.split(" ")), "Ben", List.of(ben.split(" "))));

        assertThat(plans.stream().map(plan -> String.join(" ", plan.wants())).collect(Collectors.joining(" / ")))
                .isEqualTo(carried);
    }
}
