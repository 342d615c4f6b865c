package seatrace.trace;

import java.util.List;
import java.util.Map;
import seatrace.venue.Area;
import seatrace.venue.Seat;
import seatrace.venue.Venue;

/**
 * What is true of a race from its start.
 *
 * @param wallClock whether the time of day is part of the story
 * @param show the tables to draw, which may include {@code seats} and {@code events}
 * @param draw those that are pictures: a queue through these states, or with none a bar for each row
 * @param crowd how many will come
 * @param admit how many a waiting room lets in a second; 0 for no waiting room
 */
public record Header(String title, String variant, String engine, String isolation, int pool, long deadlockTimeoutMillis,
    int zoneOffsetSeconds, boolean wallClock, List<String> show, Map<String, List<String>> draw, int crowd, int admit,
    String venueName, List<Seat> seats, List<Area> areas) {
    /** For a venue in which nothing has happened yet. */
    public static Header of(String title, Venue venue) {
        return new Header(title, "", "PostgreSQL", "read committed", 8, 0, 0, false, List.of("seats"), Map.of(), 0, 0, venue.name(), venue.seats(), venue.areas());
    }
}
