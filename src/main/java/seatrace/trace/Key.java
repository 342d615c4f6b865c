package seatrace.trace;

import org.jspecify.annotations.Nullable;

/** A Redis key; {@code until} is on the scenario's clock, and null for a key that does not expire. */
public record Key(String name, String value, @Nullable Long until) {
    /** The seat that a key such as {@code lock:12A} is about: its last part. */
    public String subject() {
        return name.substring(name.lastIndexOf(':') + 1);
    }

    /** The fan in a value such as {@code Ana:33}: its first part. */
    public String owner() {
        return value.split(":", -1)[0];
    }
}
