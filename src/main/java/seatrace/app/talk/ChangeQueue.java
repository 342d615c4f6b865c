package seatrace.app.talk;

import java.util.ArrayDeque;
import java.util.Deque;
import seatrace.app.tasks.Notices;

/** Runs changes one at a time, so that quick clicks each work on what the one before has written. */
final class ChangeQueue {
    private final Notices notices;
    private final Deque<Runnable> waiting = new ArrayDeque<>();
    private boolean busy;

    ChangeQueue(Notices notices) {
        this.notices = notices;
    }

    boolean isBusy() {
        return busy;
    }

    /** {@code change} ends, at once or later, by calling {@link #next} or {@link #fail}. */
    void add(Runnable change) {
        waiting.add(change);
        if (!busy) {
            next();
        }
    }

    void next() {
        Runnable change = waiting.poll();
        busy = change != null;
        try {
            if (change != null) {
                change.run();
            }
        } catch (RuntimeException e) {
            fail(e);
        }
    }

    /** Drops the changes that are waiting, since they were meant to follow this one. */
    void fail(Throwable error) {
        waiting.clear();
        busy = false;
        notices.showError(error);
    }
}
