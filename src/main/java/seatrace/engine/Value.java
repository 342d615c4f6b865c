package seatrace.engine;

import org.jspecify.annotations.Nullable;

/**
 * One cell of a result, which can be shown and bound again.
 *
 * @param text as the server writes it; null for NULL
 * @param number whether SQL writes it without quotes
 * @param bound what the session that read it needs in order to bind it with its type
 */
public record Value(
        @Nullable String text, boolean number, @Nullable Object bound) {
    @Override
    public String toString() {
        return String.valueOf(text);
    }
}
