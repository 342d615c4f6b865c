package seatrace.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import seatrace.Races;
import seatrace.io.SourceLine;
import seatrace.lab.explore.Exploration;
import seatrace.lab.explore.Explorer;
import seatrace.lab.explore.ExplorerTest;
import seatrace.scenario.FanPlan;
import seatrace.scenario.Lesson;
import seatrace.scenario.Scenario;
import seatrace.scenario.files.Library;
import seatrace.scenario.script.ScriptParser;

/** Each challenge is won one way and lost another. A repair is written as what it replaces, and with what. */
@Timeout(120)
class ChallengesTest {
    private static final Map<String, String> WINNING_ORDERS = Map.of(
            "sell-it-twice", "[Ana, Ben]",
            "below-zero", "[Ana, Ben, Cy]",
            "make-a-deadlock", "[Ana, Ben]",
            "pay-too-late", "[Ana, Ana, Ana, {clock: 10m}]",
            "split-the-pair", "[{finish: Ben}]",
            "last-two-spaces", "[Ana, Ana, Ana, Ben, Ben]");

    private static final Map<String, List<String>> REPAIRS = Map.of(
            "mend-the-sale",
                    List.of(":fan WHERE id = :seat;", ":fan WHERE id = :seat AND state = 'free';\n\\if-none give-up"),
            "count-the-rows", List.of("'free';", "'free';\n\\if-none give-up"),
            "mend-the-deadlock",
                    List.of(
                            "id = :seat ",
                            "id = least(:seat, :seat2) ",
                            "id = :seat2 ",
                            "id = greatest(:seat, :seat2) "),
            "mend-the-hold",
                    List.of(
                            ":fan WHERE id = :seat;",
                                    ":fan WHERE id = :seat AND state = 'held' AND fan = :fan;\n\\if-none goto sorry",
                            "(:seat, :fan);",
                                    "(:seat, :fan);\n\\goto end\n\\label sorry\n\\effect refund\n\\label end"),
            "mend-the-rule", List.of("BEGIN", "BEGIN ISOLATION LEVEL SERIALIZABLE"),
            "mend-the-counter",
                    List.of(
                            "AND version = :version",
                            "AND seats_left > 0",
                            "SELECT version FROM events WHERE id = 1 AND seats_left > 0;\n\\if-none give-up",
                            ""));

    static Stream<String> scheduled() {
        return WINNING_ORDERS.keySet().stream();
    }

    static Stream<String> repaired() {
        return REPAIRS.keySet().stream();
    }

    @Test
    void everyChallengeIsHere() {
        assertThat(Library.lessonIds().stream().filter(id -> Library.open(id).challenge() != null))
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(scheduled(), repaired()).toList());
    }

    @ParameterizedTest
    @MethodSource("scheduled")
    void theRightOrderWins(String id) {
        String yaml = Library.source(id).replaceAll("(?m)^order:.*\n", "") + "order: " + WINNING_ORDERS.get(id);
        assertThat(Races.run(yaml).outcome().misses(Library.open(id).challenge().win()))
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("scheduled")
    void oneFanAfterAnotherDoesNot(String id) {
        assertThat(Races.lesson(id, "main")
                        .outcome()
                        .misses(Library.open(id).challenge().win()))
                .isNotEmpty();
    }

    @ParameterizedTest
    @MethodSource("repaired")
    void theRepairWins(String id) {
        String text = Library.open(id).variant(null).scenario().leadScript().source();
        List<String> edits = REPAIRS.get(id);
        for (int i = 0; i < edits.size(); i += 2) {
            assertThat(text).contains(edits.get(i));
            text = text.replace(edits.get(i), edits.get(i + 1));
        }
        Exploration found = attempt(id, text, 150);
        assertThat(found.isClean()).as("%s", found.shortestFailure()).isTrue();
    }

    @ParameterizedTest
    @MethodSource("repaired")
    void neitherTheScriptAsGivenNorOneThatSellsNothingDoes(String id) {
        assertThat(attempt(
                                id,
                                Library.open(id)
                                        .variant(null)
                                        .scenario()
                                        .leadScript()
                                        .source(),
                                30)
                        .failing())
                .isPositive();
        assertThat(attempt(id, "SELECT 1", 30).failing()).isPositive();
    }

    private static Exploration attempt(String id, String text, int orders) {
        Lesson lesson = Library.open(id);
        Scenario given = lesson.variant(null).scenario();
        Scenario edited = given.withScript(
                ScriptParser.parse("edit", text, new SourceLine("edit", 1)),
                given.fans().stream().map(FanPlan::name).toList(),
                false);
        return ExplorerTest.explore(edited, lesson.mustHold(), new Explorer.Bounds(orders, Duration.ofMinutes(1), 1));
    }
}
