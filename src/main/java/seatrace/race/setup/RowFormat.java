package seatrace.race.setup;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import seatrace.engine.DatabaseProbe;
import seatrace.engine.RowChange;
import seatrace.trace.Event;

/** Turns the rows of one table into events of the trace. */
public interface RowFormat {
    String table();

    void translate(RowChange change, List<Event> events);

    /** The table as it stands before the race. */
    default List<Event> opening(DatabaseProbe probe) throws SQLException {
        List<Event> events = new ArrayList<>();
        probe.read(table(), "true").forEach(row -> translate(new RowChange(table(), Map.of(), row, ""), events));
        return events;
    }
}
