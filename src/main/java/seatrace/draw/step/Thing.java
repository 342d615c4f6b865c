package seatrace.draw.step;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Something that named fans race for, as it is committed.
 *
 * @param key the same in every step; for what can be locked, its {@link LockTarget}
 * @param name empty where the value says it all
 * @param value what it says, large
 * @param details smaller lines under the value
 * @param note a few words under the whole thing
 * @param wrong whether it shows what the race must not come to
 */
record Thing(Object key, Form form, String name, String value, List<String> details, String note, boolean wrong) {

    enum Form {
        SEAT,
        /** A seat as the replica has it. Its value is its state. */
        COPY,
        /** The stock of a counter as seats, which tickets fill. */
        STOCK,
        CARD
    }

    static Thing card(Object key, String name, String value, List<String> details) {
        return new Thing(key, Form.CARD, name, value, details, "", false);
    }

    Thing noted(String words, boolean bad) {
        return new Thing(key, form, name, value, details, words, bad);
    }

    String words() {
        return Stream.of(List.of(name, value), details, List.of(note))
                .flatMap(List::stream)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(", "));
    }
}
