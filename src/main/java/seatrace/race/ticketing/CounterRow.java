package seatrace.race.ticketing;

import java.util.List;
import seatrace.engine.RowChange;
import seatrace.race.setup.RowFormat;
import seatrace.trace.Event;
import seatrace.trace.Ticketing;

/** The first row of {@code events}, which counts the stock. */
record CounterRow() implements RowFormat {
    @Override
    public String table() {
        return Ticketing.EVENTS;
    }

    @Override
    public void translate(RowChange change, List<Event> events) {
        if (Cells.number(change.after(), "id") == 1) {
            events.add(new Event.StockChanged(
                    Cells.number(change.after(), "seats_left"), Cells.number(change.after(), "version")));
        }
    }
}
