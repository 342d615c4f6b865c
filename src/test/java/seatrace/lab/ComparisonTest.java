package seatrace.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import seatrace.Races;
import seatrace.draw.paint.Theme;
import seatrace.export.Report;
import seatrace.report.Reports;
import seatrace.scenario.Scenario;
import seatrace.scenario.files.Library;
import seatrace.trace.Spread;
import seatrace.trace.history.History;

class ComparisonTest {
    @TempDir
    Path folder;

    @Test
    void eachScriptMeetsTheSameCrowdAndTheReportKeepsLabelsAsText() throws IOException {
        Scenario base = Races.scenario(
                "{vars: {think: 100ms}, crowd: {size: 20, over: 50ms, wants: [8A, 8B], script: row-lock}}");
        Comparison.Entrant careless = new Comparison.Entrant(
                "=1+1, <b>",
                Comparison.Entrant.of(base, Library.script("read-then-write")).scenario());

        Comparison comparison = Comparison.run(
                new Runs(Races.server()),
                List.of(careless, Comparison.Entrant.of(base, Library.script("row-lock"))),
                2,
                words -> {});

        Map<Measure, Spread> locked = comparison.results().get(1).figures();
        assertThat(comparison.results().get(0).figures().get(Measure.OVERSOLD).least())
                .isPositive();
        assertThat(List.of(locked.get(Measure.SOLD), locked.get(Measure.OVERSOLD)))
                .containsExactly(new Spread(2, 2, 2), new Spread(0, 0, 0));
        assertThat(locked.get(Measure.LOCK_WAIT_S).most()).isPositive();
        assertThat(wishes(comparison.results().get(0).replay()))
                .isEqualTo(wishes(comparison.results().get(1).replay()));
        assertThat(comparison.footnote()).contains("fsync off", "think 100ms");

        Report report = Reports.of(comparison, Reports.scoreboard(comparison, Theme.LIGHT), Theme.LIGHT);
        report.to(folder.resolve("a.csv"));
        report.to(folder.resolve("a.svg"));
        assertThat(Files.readAllLines(folder.resolve("a.csv")))
                .hasSize(3)
                .element(1)
                .asString()
                .startsWith("\"'=1+1, <b>\",");
        assertThat(Files.readString(folder.resolve("a.svg"))).contains("=1+1, &lt;b&gt;");
    }

    private static List<String> wishes(History history) {
        return history.arrivals().upTo(history.end()).stream()
                .map(fan -> fan + history.fan(fan).get(0).run().wants())
                .toList();
    }

    @Test
    void anOverloadedRowConflictsQueuesAndStaysUnderItsCeiling() {
        Sweep.Point point = Sweep.empty(new Sweep.Settings(120, Duration.ofMillis(10), false))
                .plus(new Runs(Races.server()), 120)
                .points()
                .get(0);

        assertThat(point.conflicts()).isStrictlyBetween(0.0, 1.0);
        assertThat(point.attempts()).isGreaterThan(1);
        assertThat(point.waitMillis()).isGreaterThan(10);
        assertThat(List.of(point.optimisticWrites(), point.lockingWrites()))
                .allMatch(writes -> writes > 0 && writes <= 100);
    }

    @ParameterizedTest
    @CsvSource({"0.2, false", "0.8, false", "0.2, true", "0.8, true"})
    void theModelsAgreeWithTheirOwnAssumptionsPlayedOut(double load, boolean exponential) {
        Random random = new Random(3);
        int fans = 200_000;
        double now = 0;
        double nextCommit = Double.POSITIVE_INFINITY;
        double free = 0;
        double waited = 0;
        int winners = 0;
        for (int i = 0; i < fans; i++) {
            now += random.nextExponential() / load;
            double window = exponential ? random.nextExponential() : 1;
            winners += now > nextCommit ? 1 : 0;
            nextCommit = now > nextCommit ? now + window : Math.min(nextCommit, now + window);
            waited += Math.max(0, free - now);
            free = Math.max(free, now) + window;
        }

        assertThat(QueueingTheory.conflicts(load, exponential)).isCloseTo(1 - (double) winners / fans, within(0.005));
        assertThat(QueueingTheory.lockWait(load, exponential)).isCloseTo(waited / fans, withinPercentage(6));
    }
}
