package seatrace.engine;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import seatrace.trace.Event;
import seatrace.trace.SeatRow;
import seatrace.trace.Ticket;
import seatrace.venue.Venue;

/** Turns a row as it was and as it is, both as JSON, into events. A row that is not there is a missing node. */
public final class Changes {
    public static final String UNTOUCHED_SEAT =
            "state = 'free' AND version = 0 AND fence = 0 AND fan IS NULL AND held_until IS NULL";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final List<String> OURS = List.of("seats", "events", "tickets");

    private final List<String> shown;

    /** {@code shown} are the tables to report row by row, beyond the three that every race has. */
    public Changes(List<String> shown) {
        this.shown = shown.stream()
                .filter(table -> !table.equals("seats") && !table.equals("events"))
                .toList();
    }

    public List<String> tables() {
        return Stream.concat(OURS.stream(), shown.stream()).distinct().toList();
    }

    /** The seats of the venue whose rows a scenario's setup has deleted. */
    public static List<Event> missingSeats(Connection connection, Venue venue) throws SQLException {
        Set<String> present = new HashSet<>(Sql.column(connection, "SELECT id FROM seats"));
        return venue.seats().stream()
                .filter(seat -> !present.contains(seat.id()))
                .<Event>map(seat -> new Event.SeatChanged(seat.id(), null, ""))
                .toList();
    }

    public void translate(String table, JsonNode before, JsonNode after, String writer, List<Event> events) {
        if (table.equals("seats")) {
            if (before.has("id") && !before.path("id").equals(after.path("id"))) {
                events.add(new Event.SeatChanged(before.path("id").asText(), null, writer));
            }
            if (after.has("id")) {
                events.add(new Event.SeatChanged(after.path("id").asText(), seatRow(after), writer));
            }
        } else if (table.equals("events") && after.path("id").asInt() == 1) {
            events.add(new Event.StockChanged(
                    after.path("seats_left").asLong(), after.path("version").asLong()));
        } else if (table.equals("tickets")
                && !(before.has("id") && after.has("id") && ticket(before).equals(ticket(after)))) {
            if (before.has("id")) {
                events.add(new Event.TicketRemoved(ticket(before)));
            }
            if (after.has("id")) {
                events.add(new Event.TicketIssued(ticket(after)));
            }
        }
        if (shown.contains(table)) {
            events.add(new Event.RowChanged(table, cells(before), cells(after)));
        }
    }

    private static SeatRow seatRow(JsonNode row) {
        return new SeatRow(
                row.path("state").asText(),
                row.path("fan").textValue(),
                epochMillis(row.path("held_until").textValue()),
                row.path("version").asLong(),
                row.path("fence").asLong());
    }

    private static @Nullable Long epochMillis(@Nullable String timestamp) {
        if (timestamp == null) {
            return null;
        }
        try {
            return OffsetDateTime.parse(timestamp).toInstant().toEpochMilli();
        } catch (DateTimeParseException e) {
            // Infinity, or a year that Java writes differently: long ago, or never.
            return timestamp.startsWith("-") || timestamp.endsWith("BC") ? Long.valueOf(0) : null;
        }
    }

    private static Ticket ticket(JsonNode row) {
        return new Ticket(
                row.path("id").asLong(),
                row.path("seat").textValue(),
                requireNonNullElse(row.path("fan").textValue(), "nobody"));
    }

    private static Map<String, String> cells(JsonNode row) {
        Map<String, String> cells = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> cell : row.properties()) {
            JsonNode value = cell.getValue();
            cells.put(cell.getKey(), value.isNull() ? "" : value.isValueNode() ? value.asText() : value.toString());
        }
        return cells;
    }

    public static JsonNode json(@Nullable String text) throws SQLException {
        try {
            return text == null ? JSON.missingNode() : JSON.readTree(text);
        } catch (JsonProcessingException e) {
            throw new SQLException("a row is too large or too deep to show", "54000", e);
        }
    }
}
