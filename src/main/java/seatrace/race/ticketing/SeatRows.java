package seatrace.race.ticketing;

import static java.util.Objects.requireNonNullElse;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import seatrace.engine.DatabaseProbe;
import seatrace.engine.RowChange;
import seatrace.race.setup.RowFormat;
import seatrace.trace.Event;
import seatrace.trace.SeatRow;
import seatrace.trace.Ticketing;
import seatrace.venue.Venue;

/** The {@code seats} table. A trace mentions only the seats that are no longer as new. */
record SeatRows(Venue venue) implements RowFormat {
    static final String CHANGED =
            "NOT (state = 'free' AND version = 0 AND fence = 0 AND fan IS NULL AND held_until IS NULL)";

    @Override
    public String table() {
        return Ticketing.SEATS;
    }

    @Override
    public void translate(RowChange change, List<Event> events) {
        String before = change.before().get("id");
        String after = change.after().get("id");
        if (before != null && !before.equals(after)) {
            events.add(new Event.SeatChanged(before, null, change.writer()));
        }
        if (after != null) {
            events.add(new Event.SeatChanged(after, seatRow(change.after()), change.writer()));
        }
    }

    @Override
    public List<Event> opening(DatabaseProbe probe) throws SQLException {
        Map<String, SeatRow> rows = new HashMap<>();
        probe.read(table(), "true").forEach(row -> rows.put(String.valueOf(row.get("id")), seatRow(row)));
        return venue.seats().stream()
                .filter(seat -> !SeatRow.NEW.equals(rows.get(seat.id())))
                .<Event>map(seat -> new Event.SeatChanged(seat.id(), rows.get(seat.id()), ""))
                .toList();
    }

    private static SeatRow seatRow(Map<String, @Nullable String> row) {
        return new SeatRow(
                requireNonNullElse(row.get("state"), ""),
                row.get("fan"),
                Cells.epochMillis(row.get("held_until")),
                Cells.number(row, "version"),
                Cells.number(row, "fence"));
    }
}
