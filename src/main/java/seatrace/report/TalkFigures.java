package seatrace.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import seatrace.draw.figures.Enlarged;
import seatrace.draw.figures.OrderGrid;
import seatrace.draw.figures.Poster;
import seatrace.draw.paint.Theme;
import seatrace.io.Words;
import seatrace.lab.Comparison;
import seatrace.lab.IsolationTable;
import seatrace.lab.Runs;
import seatrace.lab.Sweep;
import seatrace.lab.explore.Exploration;
import seatrace.lab.explore.Order;
import seatrace.race.Race;
import seatrace.scenario.Engine;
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
            return theme ->
                    new Poster(Reports.scoreboard(found, theme), found.title(), "MEASURED · " + found.stamp(), theme);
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

    private static Drawing table(IsolationTable table) {
        return theme -> new Poster(IsolationReport.grid(table, -1, theme), IsolationReport.TITLE, table.stamp(), theme);
    }

    private static Drawing plots(String title, Sweep sweep) {
        return theme -> new Poster(Reports.plots(sweep, theme), title, sweep.stamp(), theme);
    }

    private static Drawing orders(
            Segment.Orders segment, Runs runs, Consumer<Drawing> soFar, Consumer<String> progress) {
        List<Order> seen = new ArrayList<>();
        Exploration found = runs.explore(segment.scenario(), order -> {
            seen.add(order);
            String words = Words.count(seen.size(), "order") + " so far";
            progress.accept(words);
            soFar.accept(grid(segment, seen, words + "…"));
        });
        String failure = found.shortestFailure()
                .map(order -> " In the shortest failure, " + order.why() + ".")
                .orElse("");
        return grid(segment, found.reported(), found.summary() + failure);
    }

    private static Drawing grid(Segment.Orders segment, List<Order> orders, String caption) {
        List<OrderGrid.Cell> cells = orders.stream()
                .map(order -> new OrderGrid.Cell(order.grade(), order.initials()))
                .toList();
        Scenario scenario = segment.scenario();
        boolean tickets = Race.sellsTickets(scenario);
        String stamp = "MEASURED · " + scenario.database().engine().product();
        double factor = cells.size() <= 12 ? 2.8 : cells.size() <= 40 ? 2 : 1.5;
        return theme -> new Poster(
                new Enlarged(new OrderGrid(cells, -1, tickets, theme), factor), segment.title(), stamp, caption, theme);
    }
}
