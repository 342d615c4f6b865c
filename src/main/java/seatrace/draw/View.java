package seatrace.draw;

/**
 * How a moment is being looked at. The selections and {@code you} are empty when there is none.
 *
 * @param reserved room at the top right of a pane that the window covers with controls
 */
public record View(
        Theme theme, boolean live, String seat, String fan, String you, Camera map, Camera timeline, double reserved) {
    public static View replay(Theme theme) {
        return new View(theme, false, "", "", "", Camera.HOME, Camera.HOME, 0);
    }
}
