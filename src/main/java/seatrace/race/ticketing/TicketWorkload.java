package seatrace.race.ticketing;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import seatrace.engine.Sql;
import seatrace.race.setup.RowFormat;
import seatrace.race.setup.Workload;
import seatrace.scenario.Scenario;
import seatrace.scenario.script.Script;
import seatrace.trace.Mishap;
import seatrace.trace.SeatRow;
import seatrace.trace.TableSpec;
import seatrace.trace.Ticketing;
import seatrace.trace.history.Moment;

/** Seats, a counter, and the tickets sold from either. */
public final class TicketWorkload implements Workload {
    private static final String SALES =
            "SELECT count(*), count(seat) - count(DISTINCT seat) + greatest(0, count(*) - count(seat) - ?) FROM tickets";

    private final Scenario scenario;

    private TicketWorkload(Scenario scenario) {
        this.scenario = scenario;
    }

    public static Workload of(Scenario scenario) {
        return new TicketWorkload(scenario);
    }

    @Override
    public void createTables(Connection connection) throws SQLException {
        TicketTables.create(connection, scenario);
    }

    @Override
    public List<RowFormat> formats() {
        return List.of(new SeatRows(scenario.venue()), new CounterRow(), new TicketRows());
    }

    /** The counter is on show when the scripts sell from it. */
    @Override
    public List<String> usualTables() {
        List<String> used = Stream.of(Ticketing.SEATS, Ticketing.EVENTS)
                .filter(table -> scenario.hasStatement(sql -> sql.uses(table)))
                .toList();
        return used.isEmpty() ? List.of(Ticketing.SEATS) : used;
    }

    @Override
    public Optional<TableSpec> pictureOf(String table) {
        return Stream.of(TableSpec.SEAT_MAP, TableSpec.COUNTER)
                .filter(spec -> spec.name().equals(table))
                .findFirst();
    }

    @Override
    public Ticketing ticketing() {
        return Ticketing.of(Ticketing.ALL_TABLES, scenario.venue());
    }

    @Override
    public Sales sales(Connection connection, long openingStock) throws SQLException {
        List<String> row = Sql.rows(connection, SALES, openingStock).get(0);
        return new Sales(Long.parseLong(row.get(0)), Long.parseLong(row.get(1)));
    }

    @Override
    public Map<String, SeatRow> changedSeats(Connection replica) throws SQLException {
        return Sql.rows(replica, "SELECT id, state, fan, version, fence FROM seats WHERE " + SeatRows.CHANGED).stream()
                .collect(Collectors.toUnmodifiableMap(
                        row -> row.get(0),
                        row -> new SeatRow(
                                row.get(1),
                                row.get(2).isEmpty() ? null : row.get(2),
                                null,
                                Long.parseLong(row.get(3)),
                                Long.parseLong(row.get(4)))));
    }

    @Override
    public List<Mishap> mishaps(Moment end, Function<String, Script> scripts) {
        return MishapFinder.find(end, scripts, scenario.judging().accept());
    }
}
