package seatrace.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import seatrace.draw.figures.AnomalyTiles;
import seatrace.draw.figures.BarTable;
import seatrace.draw.figures.Enlarged;
import seatrace.draw.figures.Noted;
import seatrace.draw.figures.OrderCards;
import seatrace.draw.figures.Poster;
import seatrace.draw.paint.Theme;
import seatrace.io.Words;
import seatrace.lab.Comparison;
import seatrace.lab.IsolationTable;
import seatrace.lab.Measure;
import seatrace.lab.Runs;
import seatrace.lab.Sweep;
import seatrace.lab.explore.Coverage;
import seatrace.lab.explore.Exploration;
import seatrace.lab.explore.Order;
import seatrace.lab.explore.Verdict;
import seatrace.scenario.Engine;
import seatrace.scenario.FanPlan;
import seatrace.scenario.Lesson;
import seatrace.scenario.Scenario;
import seatrace.scenario.Segment;

/** Runs the races behind a talk's figures. */
public final class TalkFigures {
    /** A figure that has been measured, in whole or in part, and can be drawn in either theme. */
    public interface Drawing {
        Poster in(Theme theme);
    }

    private TalkFigures() {}

    /**
     * Runs the figure's races.
     *
     * @param soFar gets the figure as it grows, if it is of a kind that is true before it is whole
     * @param progress gets a few words on how far it is
     */
    public static Drawing measure(
            Segment.Measured segment, Runs runs, Consumer<Drawing> soFar, Consumer<String> progress) {
        if (segment instanceof Segment.Orders orders) {
            return orders(orders, runs, soFar, progress);
        }
        if (segment instanceof Segment.Compared compared) {
            Comparison found = Comparison.run(
                    runs,
                    compared.variants().stream().map(Comparison.Entrant::of).toList(),
                    Comparison.usualRepeats(compared.variants().get(0).scenario()),
                    progress);
            return bars(found);
        }
        if (((Segment.Lab) segment).kind() == Lesson.Lab.ISOLATION) {
            return table(IsolationTable.measure(runs, List.of(Engine.values()), table -> {
                progress.accept(table.findings().size() + " of " + table.cells().size() + " races have run");
                soFar.accept(table(table));
            }));
        }
        soFar.accept(plots(segment.title(), Sweep.empty(Sweep.Settings.USUAL)));
        return plots(segment.title(), Sweep.run(runs, Sweep.Settings.USUAL, sweep -> {
            progress.accept(sweep.points().size() + " of " + Sweep.length() + " loads are measured");
            soFar.accept(plots(segment.title(), sweep));
        }));
    }

    /** Of the nine measures, the three costs, and each outcome that tells the strategies apart or is a fault. */
    static Drawing bars(Comparison found) {
        boolean tickets = found.results().stream()
                .anyMatch(result -> result.replay().header().sellsTickets());
        List<Measure> shown = Stream.of(
                        Measure.SOLD,
                        Measure.OVERSOLD,
                        Measure.DEADLOCKS,
                        Measure.ATTEMPTS,
                        Measure.LOCK_WAIT_S,
                        Measure.P99_MS)
                .filter(measure -> switch (measure) {
                    case SOLD ->
                        found.results().stream()
                                        .map(result -> result.figure(measure).median())
                                        .distinct()
                                        .count()
                                > 1;
                    case OVERSOLD -> tickets;
                    case DEADLOCKS ->
                        found.results().stream()
                                .anyMatch(result -> result.figure(measure).most() > 0);
                    default -> true;
                })
                .toList();
        return theme -> new Poster(
                new Noted(new BarTable(Reports.scoreboard(found, shown, theme)), found.footnote(""), theme),
                found.title(),
                "MEASURED · " + found.stamp(),
                "What does each strategy cost?",
                theme);
    }

    static Drawing table(IsolationTable table) {
        String note = "Each cell is one race with plain SELECTs. Other SQL may fare otherwise.";
        return theme -> new Poster(
                new Noted(new AnomalyTiles(IsolationReport.grid(table, -1, theme)), note, theme),
                IsolationReport.TITLE,
                table.stamp(),
                theme);
    }

    static Drawing plots(String title, Sweep sweep) {
        String note = "λt is arrivals a second, times the " + Words.figure(sweep.windowMillis())
                + " ms from read to write. Marks are measured, and lines are models.";
        return theme -> new Poster(
                new Noted(new Enlarged(Reports.costs(sweep, theme), 1.6), note, theme), title, sweep.stamp(), theme);
    }

    private static Drawing orders(
            Segment.Orders segment, Runs runs, Consumer<Drawing> soFar, Consumer<String> progress) {
        List<Order> seen = new ArrayList<>();
        Exploration found = runs.explore(segment.scenario(), order -> {
            seen.add(order);
            String words = Words.count(seen.size(), "order") + " so far";
            progress.accept(words);
            soFar.accept(grid(segment, seen, words + "…", ""));
        });
        String possible = Words.count(found.orders().size(), "possible order");
        if (found.verdict() == Verdict.PASSES) {
            return grid(segment, found.orders(), "No failure in the " + possible + ".", "");
        }
        if (found.end() == Coverage.End.COMPLETE && found.whole().failing() > 0) {
            return grid(
                    segment,
                    found.orders(),
                    "Fails in " + Words.number(found.whole().failing()) + " of the " + possible + ".",
                    "");
        }
        // The count alone would claim too much, so the slide says what was covered.
        String[] sentences = found.summary().split("(?<=\\.) ", 2);
        return grid(segment, found.reported(), sentences[0], sentences[1].strip());
    }

    private static Drawing grid(Segment.Orders segment, List<Order> orders, String headline, String note) {
        Scenario scenario = segment.scenario();
        List<String> fans = scenario.fans().stream().map(FanPlan::name).toList();
        List<OrderCards.Card> cards = orders.stream()
                .map(order -> new OrderCards.Card(order.grade(), order.steps(), order.initials()))
                .toList();
        String stamp = "MEASURED · " + scenario.database().engine().product();
        return theme -> new Poster(
                new Noted(new OrderCards(fans, cards, theme), note, theme), segment.title(), stamp, headline, theme);
    }
}
