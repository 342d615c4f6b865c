package seatrace.draw.pane;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the picture offers to somebody who steps the fans by hand.
 *
 * @param fans those who can be stepped; none if the race is not played by hand
 * @param takesClicks false on an earlier step, where a click would not send the statement that is shown
 * @param swollen whether the pointer, which beats slowly, is at its larger size
 */
public record ByHand(
        List<Fan> fans,
        boolean takesClicks,

        boolean swollen,
        @Nullable Goal goal) {
    public static final ByHand NO = new ByHand(List.of(), false, false, null);

    /** {@code key} steps it, and may be empty. The pointer is on a fan who is {@code suggested}. */
    public record Fan(String name, String key, boolean suggested) {}

    /**
     * The goal that is being played, as the {@code index}th of a series.
     *
     * @param met for each of the series, whether it has ever been met
     * @param button the label of what to press now; empty while a fan is to be stepped
     */
    public record Goal(String words, Standing standing, int index, List<Boolean> met, String button) {}

    /** How this try at a goal stands. */
    public enum Standing {
        OPEN,
        MET,
        MISSED
    }

    public boolean isOn() {
        return !fans.isEmpty();
    }

    /** The fan of this name, if a click steps it. */
    public Optional<Fan> clickable(String name) {
        return fans.stream()
                .filter(fan -> takesClicks && fan.name().equals(name))
                .findFirst();
    }
}
