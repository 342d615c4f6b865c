package seatrace.race.setup;

import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import seatrace.io.SourceLine;
import seatrace.scenario.Scenario;
import seatrace.trace.TableSpec;

/** Decides which tables a race draws. */
final class ShownTables {
    private ShownTables() {}

    static List<TableSpec> choose(Connection connection, Scenario scenario, Workload workload) throws SQLException {
        Scenario.Story story = scenario.story();
        Map<String, SourceLine> show = requireNonNullElse(story.show(), Map.of());
        for (Map.Entry<String, SourceLine> table : show.entrySet()) {
            try (ResultSet found = connection
                    .getMetaData()
                    .getTables(
                            connection.getCatalog(), connection.getSchema(), table.getKey(), new String[] {"TABLE"})) {
                if (!found.next()) {
                    throw table.getValue()
                            .error("there is no table '" + table.getKey() + "' to show; create it under 'setup'");
                }
            }
        }
        Collection<String> names = show.isEmpty() ? workload.usualTables() : show.keySet();
        return names.stream()
                .map(table -> workload.pictureOf(table)
                        .orElseGet(() ->
                                TableSpec.of(table, List.of(), story.draw().get(table))))
                .toList();
    }
}
