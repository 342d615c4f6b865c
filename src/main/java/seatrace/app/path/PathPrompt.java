package seatrace.app.path;

import org.jspecify.annotations.Nullable;
import seatrace.app.tasks.Notices;

/**
 * What the path's bar says and offers.
 *
 * @param words empty while the usual guide speaks, as it does in a challenge
 * @param main the one obvious button
 * @param ready whether that can be pressed
 * @param aside a lesser way on
 */
public record PathPrompt(String words, Mood mood, Notices.Offer main, boolean ready, Notices.@Nullable Offer aside) {
    public enum Mood {
        PLAIN,
        RIGHT,
        WRONG
    }
}
