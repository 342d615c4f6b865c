package seatrace.app.play;

import java.util.List;
import org.jspecify.annotations.Nullable;
import seatrace.app.tasks.Notices;

/**
 * What the screen says to do next. A control's name stands in quotes.
 *
 * @param fans whose steps it suggests
 * @param offer a button that goes with the words
 */
public record NextMove(String words, List<String> fans, Notices.@Nullable Offer offer) {
    public static NextMove of(String words) {
        return new NextMove(words, List.of(), null);
    }

    public static NextMove offering(String words, String label, Runnable action) {
        return new NextMove(words, List.of(), new Notices.Offer(label, action));
    }
}
