package seatrace.room;

import java.time.Duration;

/**
 * What a room puts up with. None of it goes by address, since a whole hall may share one.
 *
 * @param characters in one message
 * @param burst how many messages a person may send at once
 * @param perSecond how many a second after that
 * @param taps for one person in one round
 * @param silence how long a phone may say nothing before it counts as away
 */
public record Limits(int people, int characters, int burst, int perSecond, int taps, Duration silence) {
    public static final Limits USUAL = new Limits(1000, 400, 20, 4, 10, Duration.ofSeconds(10));
}
