package seatrace.trace;

import java.util.Locale;

/** A figure that a scenario can ask to have shown large. */
public enum KeyFigure {
    TICKETS("tickets", "ticket"),
    WRITES("writes sent", "write sent"),
    ATTEMPTS("attempts", "attempt"),
    MOST_ATTEMPTS("attempts by one fan", "attempt by one fan"),
    RETRIES("retries", "retry"),
    WAITS("waits for a lock", "wait for a lock"),
    DEADLOCKS("deadlocks", "deadlock"),
    EXPIRIES("holds ran out", "hold ran out"),
    /** What the scripts did outside the database. */
    EFFECTS("effects", "effect"),
    /** From the last statement sent before the race's first error to that error. */
    TIME_TO_ERROR("ms until the error"),
    SECONDS("seconds", "second"),
    SALES_A_SECOND("sales a second", "sale a second"),
    /** 1/t: the most that one row could sell, if a sale keeps it from its first statement to its last. */
    CEILING("a second: one row's limit");

    private final String words;
    private final String wordsForOne;

    KeyFigure(String words) {
        this(words, words);
    }

    KeyFigure(String words, String wordsForOne) {
        this.wordsForOne = wordsForOne;
        this.words = words;
    }

    /** What follows its number. */
    public String words(double number) {
        return number == 1 ? wordsForOne : words;
    }

    /** As a scenario writes it. */
    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
