package seatrace.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import seatrace.draw.figures.AnomalyGrid;
import seatrace.draw.paint.Theme;
import seatrace.export.Report;
import seatrace.io.Words;
import seatrace.lab.AnomalyRace;
import seatrace.lab.Finding;
import seatrace.lab.IsolationTable;
import seatrace.scenario.Engine;
import seatrace.scenario.Isolation;

/** The table of anomalies as a figure, and as text. */
public final class IsolationReport {
    static final String TITLE = "Which level stops which anomaly?";

    private static final String NOTE =
            "Each cell is one race with plain SELECTs, in one order of steps. Other SQL may fare otherwise: at repeatable read, MySQL's locking reads and writes see past the snapshot.";

    private IsolationReport() {}

    public static AnomalyGrid grid(IsolationTable table, int selected, Theme theme) {
        return new AnomalyGrid(
                Stream.of(AnomalyRace.values())
                        .map(race -> Words.capitalised(race.words()))
                        .toList(),
                table.engines().stream().map(table::heading).toList(),
                Stream.of(Isolation.values()).map(Isolation::toString).toList(),
                table.cells().stream()
                        .map(cell -> table.finding(cell)
                                .map(IsolationReport::cell)
                                .orElse(new AnomalyGrid.Cell(AnomalyGrid.Mark.NONE, "not run yet", "")))
                        .toList(),
                selected,
                note(table),
                theme);
    }

    public static String note(IsolationTable table) {
        return NOTE + (table.lacksAnEngine() ? " 'seatrace doctor' says how to install what is missing." : "");
    }

    private static AnomalyGrid.Cell cell(Finding finding) {
        AnomalyGrid.Mark mark =
                switch (finding.kind()) {
                    case HAPPENED -> AnomalyGrid.Mark.HAPPENED;
                    case SNAPSHOT -> AnomalyGrid.Mark.SNAPSHOT;
                    case WAIT -> AnomalyGrid.Mark.WAIT;
                    case ERROR -> AnomalyGrid.Mark.ERROR;
                    case UNKNOWN, NOT_INSTALLED -> AnomalyGrid.Mark.NONE;
                };
        return new AnomalyGrid.Cell(mark, finding.result(), finding.how());
    }

    public static Report of(IsolationTable table, Theme theme) {
        return new Report(Reports.sheet(grid(table, -1, theme), TITLE, table.stamp(), theme), table.table());
    }

    /** For a terminal: one engine's rows under the other's. */
    public static List<List<Object>> text(IsolationTable table) {
        List<List<Object>> rows = new ArrayList<>();
        for (Engine engine : table.engines()) {
            rows.add(row(table.heading(engine), Isolation::toString));
            for (AnomalyRace race : AnomalyRace.values()) {
                rows.add(row(
                        "  " + race.words(),
                        level -> table.finding(new IsolationTable.Cell(race, engine, level))
                                .map(Finding::words)
                                .orElse("")));
            }
        }
        return rows;
    }

    private static List<Object> row(String heading, Function<Isolation, String> cell) {
        return Stream.<Object>concat(
                        Stream.of(heading), Stream.of(Isolation.values()).map(cell))
                .toList();
    }
}
