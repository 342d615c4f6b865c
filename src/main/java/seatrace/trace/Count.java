package seatrace.trace;

/** The running totals that a history keeps. */
public enum Count {
    FANS,
    FANS_BUSY,
    TICKETS,
    COUNTER_TICKETS,
    OVERSOLD_SEATS,
    ATTEMPTS,
    RETRIES,
    WAITS,
    EXPIRIES,
    STALLED,
    POOL_IN_USE,
    POOL_QUEUE
}
