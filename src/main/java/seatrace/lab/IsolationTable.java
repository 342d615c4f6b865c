package seatrace.lab;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import seatrace.engine.ServerException;
import seatrace.io.Words;
import seatrace.scenario.Engine;
import seatrace.scenario.Isolation;
import seatrace.scenario.Lesson;

/**
 * Anomalies by isolation level for each engine, as far as they have been measured. Each cell is one race.
 *
 * @param versions each engine's name and version, once it has run a race
 */
public record IsolationTable(List<Engine> engines, Map<Cell, Finding> findings, Map<Engine, String> versions) {
    /** The lesson that the window opens on the table. */
    public static final String LESSON = "isolation-table";

    /** One anomaly, on one engine at one level. */
    public record Cell(AnomalyRace race, Engine engine, Isolation level) {}

    public static IsolationTable empty(List<Engine> engines) {
        return new IsolationTable(engines, Map.of(), Map.of());
    }

    /** Runs every cell's race, and tells {@code progress} of each. */
    public static IsolationTable measure(Runs runs, List<Engine> engines, Consumer<IsolationTable> progress) {
        IsolationTable table = empty(engines);
        for (Engine engine : engines) {
            try {
                for (AnomalyRace race : AnomalyRace.values()) {
                    for (Lesson.Variant variant : race.on(engine).variants()) {
                        Runs.Played played = runs.play(variant.scenario());
                        Cell cell = new Cell(
                                race, engine, variant.scenario().database().isolation());
                        table = table.with(
                                List.of(cell),
                                Finding.of(
                                        race, played.outcome(), played.history().trace()),
                                played.outcome().engine());
                        progress.accept(table);
                    }
                }
            } catch (ServerException.Unavailable e) {
                boolean missing = e instanceof ServerException.Missing;
                table = table.with(
                        empty(List.of(engine)).cells(),
                        new Finding(Finding.Kind.NOT_INSTALLED, missing ? "" : e.why()),
                        missing ? engine.product() + " is not installed" : e.why());
                progress.accept(table);
            }
        }
        return table;
    }

    private IsolationTable with(List<Cell> cells, Finding finding, String version) {
        Map<Cell, Finding> found = new HashMap<>(findings);
        cells.forEach(cell -> found.put(cell, finding));
        Map<Engine, String> named = new HashMap<>(versions);
        named.put(cells.get(0).engine(), version);
        return new IsolationTable(engines, Map.copyOf(found), Map.copyOf(named));
    }

    /** Row by row: an anomaly's cells for the first engine, and then for the next. */
    public List<Cell> cells() {
        return Stream.of(AnomalyRace.values())
                .flatMap(race -> engines.stream()
                        .flatMap(engine -> Stream.of(Isolation.values()).map(level -> new Cell(race, engine, level))))
                .toList();
    }

    public Optional<Finding> finding(Cell cell) {
        return Optional.ofNullable(findings.get(cell));
    }

    public String heading(Engine engine) {
        return versions.getOrDefault(engine, engine.product());
    }

    public boolean lacksAnEngine() {
        return findings.values().stream().anyMatch(finding -> finding.kind() == Finding.Kind.NOT_INSTALLED);
    }

    public String stamp() {
        long races = findings.values().stream()
                .filter(finding -> finding.kind() != Finding.Kind.NOT_INSTALLED)
                .count();
        return Words.count(races, "race") + " · "
                + engines.stream().map(this::heading).collect(Collectors.joining(" · "));
    }

    /** A row for each measured cell, under a row of headings. */
    public List<List<Object>> table() {
        List<List<Object>> rows =
                new ArrayList<>(List.of(List.of("anomaly", "engine", "isolation", "result", "by", "detail")));
        for (Cell cell : cells()) {
            finding(cell)
                    .ifPresent(found -> rows.add(List.of(
                            cell.race().words(),
                            cell.engine().key(),
                            cell.level().toString(),
                            found.result(),
                            found.means(),
                            found.detail())));
        }
        return rows;
    }
}
