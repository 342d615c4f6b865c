package seatrace.race.setup;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import seatrace.engine.TableInfo;
import seatrace.io.SourceLine;
import seatrace.io.Words;
import seatrace.scenario.Scenario;
import seatrace.scenario.script.Script;
import seatrace.trace.TableSpec;

/** Decides which tables a race draws. */
final class ShownTables {
    /** In a schema this small, the tables that no script names are drawn too: a trigger or a cascade may change them. */
    private static final int SMALL_SCHEMA = 3;

    /** Nothing says which tables a program will use. */
    private static final int MOST_FOR_PROGRAMS = 12;

    private ShownTables() {}

    static List<TableSpec> choose(Map<String, TableInfo> tables, Scenario scenario, Workload workload) {
        Map<String, SourceLine> listed = scenario.story().show();
        if (listed == null) {
            return unlisted(tables, scenario, workload);
        }
        List<TableSpec> specs = new ArrayList<>();
        listed.forEach((typed, place) -> {
            TableInfo table = Optional.ofNullable(tables.get(typed))
                    .or(() -> tables.values().stream()
                            .filter(other -> other.isCalled(typed))
                            .findFirst())
                    .orElseThrow(() -> place.error("there is no table '" + typed + "' to show; "
                            + (tables.isEmpty()
                                    ? "create it under 'setup'"
                                    : "create it under 'setup', or choose from " + Words.list(tables.keySet(), 8))));
            specs.add(workload.pictureOf(table.name())
                    .orElseGet(() -> TableSpec.of(
                            table.name(),
                            table.keyColumns(),
                            scenario.story().draw().get(typed))));
        });
        return specs.stream().distinct().toList();
    }

    private static List<TableSpec> unlisted(Map<String, TableInfo> tables, Scenario scenario, Workload workload) {
        List<TableSpec> specs = workload.usualPictures();
        if (!specs.isEmpty()) {
            return specs;
        }
        Stream<TableInfo> named = scenario.scripts().stream()
                .flatMap(Script::statements)
                .flatMap(statement -> statement.summary().uses().stream())
                .flatMap(use -> tables.values().stream().filter(table -> table.isCalled(use.table())));
        return Stream.concat(
                        named,
                        tables.size() <= SMALL_SCHEMA || scenario.hasPrograms()
                                ? tables.values().stream().limit(MOST_FOR_PROGRAMS)
                                : Stream.empty())
                .distinct()
                .map(table -> TableSpec.of(table.name(), table.keyColumns(), null))
                .toList();
    }
}
