package seatrace.trace.history;

/** The running totals that a history keeps. */
public enum Count {
    FANS,
    FANS_BUSY,
    TICKETS,
    COUNTER_TICKETS,
    OVERSOLD_SEATS,
    ATTEMPTS,
    MOST_ATTEMPTS,
    RETRIES,
    WRITES,
    IN_WAITING_ROOM,
    WAITS,
    EXPIRIES,
    STALLED,
    POOL_IN_USE,
    POOL_QUEUE
}
