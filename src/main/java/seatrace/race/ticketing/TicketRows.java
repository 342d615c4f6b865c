package seatrace.race.ticketing;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import seatrace.engine.RowChange;
import seatrace.race.setup.RowFormat;
import seatrace.trace.Event;
import seatrace.trace.Ticket;
import seatrace.trace.Ticketing;

/** The {@code tickets} table. */
record TicketRows() implements RowFormat {
    @Override
    public String table() {
        return Ticketing.TICKETS;
    }

    @Override
    public void translate(RowChange change, List<Event> events) {
        Optional<Ticket> before = ticket(change.before());
        Optional<Ticket> after = ticket(change.after());
        if (!before.equals(after)) {
            before.map(Event.TicketRemoved::new).ifPresent(events::add);
            after.map(Event.TicketIssued::new).ifPresent(events::add);
        }
    }

    private static Optional<Ticket> ticket(Map<String, @Nullable String> row) {
        return row.isEmpty()
                ? Optional.empty()
                : Optional.of(new Ticket(
                        Cells.number(row, "id"), row.get("seat"), requireNonNullElse(row.get("fan"), "nobody")));
    }
}
