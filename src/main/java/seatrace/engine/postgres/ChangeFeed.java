package seatrace.engine.postgres;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import seatrace.trace.Event;
import seatrace.trace.SeatRow;
import seatrace.trace.Ticket;
import seatrace.venue.Seat;
import seatrace.venue.Venue;

/**
 * Committed changes to the race's tables, whoever made them. Triggers copy each change into a table of our own inside
 * the writer's transaction, so it appears when that commits and never otherwise.
 */
public final class ChangeFeed {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final List<String> OURS = List.of("seats", "events", "tickets");

    private static final String INSTALL = """
            CREATE UNLOGGED TABLE seatrace_changes (id bigserial, source text, before json, after json, writer text);
            CREATE FUNCTION seatrace_note() RETURNS trigger LANGUAGE plpgsql AS $$
            BEGIN
              IF TG_OP = 'TRUNCATE' THEN
                EXECUTE format('INSERT INTO %1$s.seatrace_changes (source, before, writer)'
                  ' SELECT $1, to_json(t), current_setting(''application_name'') FROM %%s t', TG_RELID::regclass)
                  USING TG_TABLE_NAME;
              ELSE
                INSERT INTO %1$s.seatrace_changes (source, before, after, writer)
                VALUES (TG_TABLE_NAME, to_json(OLD), to_json(NEW), current_setting('application_name'));
              END IF;
              RETURN NULL;
            END $$
            """;

    private static final String WATCH = """
            CREATE TRIGGER seatrace_note AFTER INSERT OR UPDATE OR DELETE ON %1$s
              FOR EACH ROW EXECUTE FUNCTION seatrace_note();
            CREATE TRIGGER seatrace_note_all BEFORE TRUNCATE ON %1$s EXECUTE FUNCTION seatrace_note()
            """;

    // Ids are not in commit order, so rows are consumed. For any one row they are in order: its writers take turns.
    private static final String DRAIN =
            "WITH taken AS (DELETE FROM seatrace_changes RETURNING *) SELECT source, before, after, writer FROM taken ORDER BY id";
private static final int VACUUM_AFTER = 20_000;

    private final Connection connection;
    private final List<String> shown;
    private final List<String> watched;
private int consumed;

    /** {@code shown} are the tables to report row by row, beyond the three that every race has. */
    public ChangeFeed(Connection connection, List<String> shown) {
        this.connection = connection;
        this.shown = shown.stream()
                .filter(table -> !table.equals("seats") && !table.equals("events"))
                .toList();
        watched = Stream.concat(OURS.stream(), shown.stream()).distinct().toList();
    }

    public void install(String schema) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(INSTALL.formatted(schema));
            for (String table : watched) {
                statement.execute(WATCH.formatted(quoted(table)));
            }
        }
    }

    /** The tables as they stand, told as changes to a new venue. */
    public List<Event> opening(Venue venue) throws SQLException {
        String untouchedSeat =
                " WHERE (state, version, fence) <> ('free', 0, 0) OR fan IS NOT NULL OR held_until IS NOT NULL";
        List<Event> events = new ArrayList<>();
        try (PreparedStatement gone = connection.prepareStatement(
                "SELECT 'seats', json_build_object('id', id), NULL, ? FROM (SELECT unnest(?::text[]) EXCEPT SELECT id FROM seats) gone (id)")) {
            gone.setString(1, Schema.FAN);
            gone.setObject(2, venue.seats().stream().map(Seat::id).toArray(String[]::new));
            events.addAll(events(gone));
        }
        for (String table : watched) {
            String sql = "SELECT ?, NULL, to_json(t), ? FROM " + quoted(table) + " t"
                    + (table.equals("seats") ? untouchedSeat : "");
            try (PreparedStatement read = connection.prepareStatement(sql)) {
                read.setString(1, table);
                read.setString(2, Schema.FAN);
                events.addAll(events(read));
            }
        }
        return events;
    }

    public List<Event> drain() throws SQLException {
        try (PreparedStatement drain = connection.prepareStatement(DRAIN)) {
            List<Event> events = events(drain);
consumed += events.size();
if (consumed > VACUUM_AFTER) {
    // Or each drain would read through all the dead rows of the earlier ones.
    consumed = 0;
    try (Statement statement = connection.createStatement()) {
        statement.execute("VACUUM (TRUNCATE false, SKIP_LOCKED) seatrace_changes");
    }
}
return events;
}
    }

    private List<Event> events(PreparedStatement query) throws SQLException {
        List<Event> events = new ArrayList<>();
        try (ResultSet rows = query.executeQuery()) {
            while (rows.next()) {
                String program = requireNonNullElse(rows.getString(4), "");
                String writer = program.equals(Schema.FAN) ? "" : program.isEmpty() ? "another client" : program;
                translate(
                        String.valueOf(rows.getString(1)),
                        json(rows.getString(2)),
                        json(rows.getString(3)),
                        writer,
                        events);
            }
        }
        return events;
    }

    private void translate(String table, JsonNode before, JsonNode after, String writer, List<Event> events) {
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

    private static JsonNode json(@Nullable String text) throws SQLException {
        try {
            return text == null ? JSON.missingNode() : JSON.readTree(text);
        } catch (JsonProcessingException e) {
            throw new SQLException("a row is too large or too deep to show", "54000", e);
        }
    }

    static String quoted(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }
}
