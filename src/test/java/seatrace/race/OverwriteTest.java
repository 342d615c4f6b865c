package seatrace.race;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import seatrace.Races;
import seatrace.draw.slide.VerdictPane;
import seatrace.trace.history.History;

/** A seat that two fans wrote is told of, whatever the tickets count. */
class OverwriteTest {
    private static final String WRITE = "UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat;";
    private static final String TICKET = "INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);";
    private static final String TOLD = "12A was written for Ana, then overwritten for Ben";

    private static Director.Result race(String ana, String ben) {
        return Races.run("""
    fans: [{name: Ana, wants: [12A], script: ana}, {name: Ben, wants: [12A], script: ben}]
    order: [{finish: Ana}]
    scripts: {ana: "%s", ben: "%s"}
    """.formatted(ana, ben));
    }

    private static String verdict(Director.Result result) {
        return VerdictPane.describe(new History(result.trace()).last());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                WRITE,
                "UPDATE seats SET fan = :fan WHERE id = :seat;",
                WRITE + "\\nINSERT INTO tickets (seat, fan) SELECT :seat, :fan WHERE :fan = 'Ana';"
            })
    void twoWritesWithoutTwoTicketsAreExplained(String script) {
        Director.Result result = race(script, script);
        assertThat(List.of(verdict(result), String.join(" ", Races.captions(result))))
                .allSatisfy(words ->
                        assertThat(words).contains(TOLD).doesNotContain("none oversold", "Nothing was oversold"));
        assertThat(result.outcome().oversold()).isZero();
    }

    @Test
    void aDoubleSaleIsToldOnceAndATransferOrATakenOverHoldNotAtAll() {
        String buy = WRITE + "\\n" + TICKET;
        assertThat(verdict(race(buy, buy))).contains("1 oversold").doesNotContain(TOLD);
        assertThat(verdict(race(buy, "DELETE FROM tickets;\\n" + buy))).contains("none oversold");
        assertThat(verdict(race(WRITE.replace("sold", "held"), buy))).contains("none oversold");
    }
}
