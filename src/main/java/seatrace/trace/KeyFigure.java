package seatrace.trace;

import java.util.Locale;

/** A figure that a scenario can ask to have shown large. */
public enum KeyFigure {
    TICKETS("tickets"),
    WRITES("writes sent"),
    ATTEMPTS("attempts"),
    MOST_ATTEMPTS("attempts by one fan"),
    RETRIES("retries"),
    WAITS("waits for a lock"),
    DEADLOCKS("deadlocks"),
    EXPIRIES("holds ran out"),
    /** What the scripts did outside the database. */
    EFFECTS("effects"),
    /** From the last statement sent before the race's first error to that error. */
    TIME_TO_ERROR("ms until the error"),
    SECONDS("seconds"),
    SALES_A_SECOND("sales a second"),
    /** 1/t: the most that one row could sell, if a sale keeps it from its first statement to its last. */
    CEILING("a second: one row's limit");

    private final String words;

    KeyFigure(String words) {
        this.words = words;
    }

    /** What follows its number. */
    public String words() {
        return words;
    }

    /** As a scenario writes it. */
    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
