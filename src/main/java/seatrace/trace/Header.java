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
 * @param redis how many Redis servers there are, with their replica
 */
public record Header(
        String title,
        String variant,
        String engine,
        String isolation,
        int pool,
        long deadlockTimeoutMillis,
        int zoneOffsetSeconds,
        boolean wallClock,
        List<String> show,
        Map<String, List<String>> draw,
        int crowd,
        int admit,
        int redis,
        boolean replica,
        String venueName,
        List<Seat> seats,
        List<Area> areas) {
    /** For a venue in which nothing has happened yet. */
    public static Header of(String title, Venue venue) {
        return new Header(
                title,
                "",
                "PostgreSQL",
                "read committed",
                8,
                0,
                0,
                false,
                List.of("seats"),
                Map.of(),
                0,
                0,
                0,
                false,
                venue.name(),
                venue.seats(),
                venue.areas());
    }

    /** So that every picture of it says that it is not the whole race. */
    public Header partial() {
        return new Header(
                "PARTIAL: " + title,
                variant,
                engine,
                isolation,
                pool,
                deadlockTimeoutMillis,
                zoneOffsetSeconds,
                wallClock,
                show,
                draw,
                crowd,
                admit,
                redis,
                replica,
                venueName,
                seats,
                areas);
    }
}
