package seatrace.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import seatrace.SampleRecordings;
import seatrace.TableTraces;
import seatrace.draw.slide.Panel;
import seatrace.trace.Event;
import seatrace.trace.history.History;

/** What the timeline's lanes say. */
@Tag("fast")
class TimelineTest {
    private static List<String> atTheEnd(String sample) {
        return LabelChecks.texts(
                Panel.TIMELINE,
                SampleRecordings.history(SampleRecordings.file(sample)).last());
    }

    @Test
    void aLaneHasEachValueOnceAndNoVersionThatNeverChanges() {
        assertThat(atTheEnd("last-seat.read-then-write")).containsOnlyOnce("counter", "1 left", "0 left");
        assertThat(atTheEnd("seat-pair.pair-as-clicked")).contains("12A").noneMatch(text -> text.contains("v0"));
    }

    @Test
    void theRulerCountsStepsAndTheClockHasALaneOfItsOwn() {
        List<String> texts = atTheEnd("holds-expire.ten-minutes");

        assertThat(texts.subList(0, texts.indexOf("clock")))
                .contains("13")
                .noneMatch(text -> text.matches("\\d+:\\d\\d"));
        History history = SampleRecordings.history(SampleRecordings.file("holds-expire.ten-minutes"));
        assertThat(LabelChecks.texts(Panel.TIMELINE, history.at(history.beats().time(12))))
                .containsSubsequence("clock", "8:06", "8:11", "8:12");
    }

    @Test
    void aRowOfAnyTableShowsItsValuesFromTheStepThatCommitsThemAndNoSooner() {
        TableTraces race = new TableTraces(TableTraces.table("stock"));
        race.put("stock", 7, "name", "hat", "qty", 10);
        race.put("stock", 8, "name", "mug", "qty", 5);
        race.open("Ana");
        List<Long> steps = new ArrayList<>();
        for (Runnable change :
                List.<Runnable>of(() -> race.put("stock", 7, "name", "hat", "qty", 9), () -> race.delete("stock", 7))) {
            race.add(new Event.StepStarted("Ana", 0, Map.of()));
            race.add(new Event.StepFinished("Ana", 1, Map.of()));
            change.run();
            steps.add(race.add(new Event.Beat(Event.Beat.Kind.STEP, "A step")));
        }

        assertThat(LabelChecks.texts(Panel.TIMELINE, race.history().at(steps.get(0))))
                .contains("stock 7", "qty 10")
                .containsAnyOf("qty 9", "9")
                .doesNotContain("deleted", "stock 8");
        assertThat(LabelChecks.texts(Panel.TIMELINE, race.history().at(steps.get(1))))
                .contains("stock 7", "qty 10", "qty 9")
                .anyMatch(List.of("deleted", "–")::contains);
    }
}
