package seatrace.ui.canvas;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import seatrace.app.talk.Page;

/**
 * Small copies of pictures, which share the JavaFX thread with the window that the room sees. So at most one is painted
 * in a frame, and a long rest follows each.
 */
public final class Previews {
    /** How many times as long as its painting the rest after a picture is. */
    private static final int REST = 19;

    private static final long SHORTEST_REST_NANOS = 50_000_000;
    private static final long LONGEST_REST_NANOS = 400_000_000;

    /** {@code page} gives null where there is no picture. */
    public record Preview(PageView view, Supplier<@Nullable Page> page) {}

    private final List<Preview> previews;
    private long restsUntil = System.nanoTime();
    private int turn;

    public Previews(Preview... previews) {
        this.previews = List.of(previews);
    }

    /** Called every frame. */
    public void refresh() {
        long start = System.nanoTime();
        if (start - restsUntil < 0) {
            return;
        }
        Preview preview = previews.get(turn);
        turn = (turn + 1) % previews.size();
        Page page = preview.page().get();
        preview.view().setVisible(page != null);
        if (page != null) {
            preview.view().paint(page);
        }
        long end = System.nanoTime();
        restsUntil = end + Math.max(SHORTEST_REST_NANOS, Math.min(LONGEST_REST_NANOS, REST * (end - start)));
    }
}
