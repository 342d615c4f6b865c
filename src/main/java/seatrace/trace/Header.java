package seatrace.trace;

import java.util.List;
import seatrace.venue.Seat;

/**
 * What is true of a race from its start.
 *
 * @param show the tables to draw, which may include {@code seats} and {@code events}
 * @param wallClock whether the time of day is part of the story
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
        String venueName,
        List<Seat> seats) {}
