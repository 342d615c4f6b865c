package seatrace.race;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import seatrace.Races;
import seatrace.scenario.Engine;
import seatrace.trace.Focus;
import seatrace.trace.history.Moment;
import seatrace.trace.history.Question;

/** Remarks, focus and questions in an order of one's own. */
class QuestionsTest {
    private static final String BUY = """
            SELECT seats_left FROM events WHERE seats_left > 0;
            \\if-none give-up
            UPDATE events SET seats_left = :seats_left - 1;
            INSERT INTO tickets (fan) VALUES (:fan);
            """;

    private static OwnRace play(Engine engine, String order) {
        return OwnRace.play(engine, "stock: 1\norder: " + order, "Ana", BUY, "Ben", BUY);
    }

    private static List<Moment> steps(OwnRace race) {
        return IntStream.range(0, race.history().beats().size())
                .mapToObj(race::step)
                .toList();
    }

    private static List<Question> questions(OwnRace race) {
        return steps(race).stream().flatMap(step -> step.question().stream()).toList();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "POSTGRES | Ana, Ben | Two",
                "POSTGRES | {finish: Ana} | One",
                "MYSQL | Ana, Ben | Two",
                "MYSQL | {finish: Ana} | One"
            })
    void theRowsPickTheAnswerAndTheEndRevealsItWithItsFigures(Engine engine, String before, String right) {
        OwnRace race =
                play(engine, "[" + before + ", {ask: How many, choices: {One: {tickets: 1}, Two: {tickets: 2}}}]");
        List<Question> shown = questions(race);
        assertThat(shown)
                .filteredOn(Question::revealed)
                .extracting(Question::right)
                .containsExactly(List.of(right));
        assertThat(race.step(steps(race).size() - 2).beat().caption())
                .matches("Answer: " + right + "\\. (1 ticket was|2 tickets were) sold\\.");
    }

    @ParameterizedTest
    @CsvSource({"1, 4, Ana sets the counter to 0", "3, 6, Ana writes 1 ticket", "99, 7, Ben writes 1 ticket"})
    void theStepThatAQuestionNamesRevealsItsAnswer(int reveal, int step, String caption) {
        OwnRace race = play(
                Engine.POSTGRES,
                "[Ana, Ben, {ask: How many, choices: {One: {tickets: 1}, Two: {tickets: 2}}, reveal: " + reveal + "}]");
        Moment answer = race.step(step);
        assertThat(answer.beat().caption()).startsWith("Answer: Two. " + caption);
        assertThat(answer.latestStepBegan()).isEqualTo(race.step(step - 1).time());
        assertThat(questions(race))
                .filteredOn(Question::revealed)
                .containsExactly(answer.question().orElseThrow());
    }

    @Test
    void whenNoChoiceHoldsTheAnswerGivesTheFigure() {
        OwnRace race =
                play(Engine.POSTGRES, "[Ana, Ben, {ask: How many, choices: {None: {tickets: 0}, One: {tickets: 1}}}]");
        assertThat(questions(race)).allMatch(question -> question.right().isEmpty());
        assertThat(Races.captions(race.result())).contains("Answer: None of these. 2 tickets were sold.");
    }

    @Test
    void aRemarkIsAStepAndAFocusHoldsUntilTheNext() {
        OwnRace race = play(Engine.POSTGRES, "[Ana, {focus: cards}, {say: Look here.}, Ben, {focus: all}, Ana]");
        assertThat(race.step(2).beat().caption()).isEqualTo("Look here.");
        assertThat(steps(race).subList(1, 5))
                .extracting(Moment::focus)
                .containsExactly(Focus.ALL, Focus.CARDS, Focus.CARDS, Focus.ALL);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{focus: seats} | unknown pane 'seats'",
                "{say: ''} | some words",
                "{ask: Who, choices: {One: {tickets: 1}}} | 2 to 6 choices",
                "{ask: Who, choices: {One: 1, Two: 2}} | what must hold",
                "{ask: Who, choices: {One: {tikets: 1}, Two: {tickets: 2}}} | tikets",
                "{ask: Who, reveal: 1} | 'reveal' needs 'choices'",
                "{ask: Who, choices: {One: {tickets: 1}, Two: {tickets: 2}}, reveal: 0} | from 1 to 999",
                "{choices: {One: {tickets: 1}, Two: {tickets: 2}}} | ask"
            })
    void aBadEntryIsNamedWithItsLine(String entry, String message) {
        assertThatThrownBy(() -> Races.scenario(
                        "script: read-then-write\nfans: [{name: Ana, wants: [12A]}]\norder:\n  - " + entry))
                .hasMessageContaining("test.yaml:4")
                .hasMessageContaining(message);
    }
}
