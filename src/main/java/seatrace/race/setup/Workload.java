package seatrace.race.setup;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import seatrace.scenario.script.Script;
import seatrace.trace.Mishap;
import seatrace.trace.SeatRow;
import seatrace.trace.TableSpec;
import seatrace.trace.Ticketing;
import seatrace.trace.history.Moment;

/**
 * Tables that come with Seatrace, and what their rows mean. The core knows only tables, keys and fans, and each default
 * here is what holds for a race on the scenario's own tables alone.
 */
public interface Workload {
    Workload NONE = new Workload() {};

    /** Tickets issued, and how many of them are too many. */
    record Sales(long issued, long oversold) {}

    /** Runs before the scenario's setup. */
    default void createTables(Connection connection) throws SQLException {}

    /** The tables that are always followed, whether or not they are drawn. */
    default List<RowFormat> formats() {
        return List.of();
    }

    /** The tables to draw when the scenario lists none. */
    default List<String> usualTables() {
        return List.of();
    }

    /** The picture that one of its tables has of its own. */
    default Optional<TableSpec> pictureOf(String table) {
        return Optional.empty();
    }

    default @Nullable Ticketing ticketing() {
        return null;
    }

    /** Asks the rows, and never what the fans believe. */
    default Sales sales(Connection connection, long openingStock) throws SQLException {
        return new Sales(0, 0);
    }

    /** The seats that are no longer as new, on a replica. */
    default Map<String, SeatRow> changedSeats(Connection replica) throws SQLException {
        return Map.of();
    }

    /** The ways in which fans were let down, once all have ended. {@code scripts} finds a script by its name. */
    default List<Mishap> mishaps(Moment end, Function<String, Script> scripts) {
        return List.of();
    }
}
