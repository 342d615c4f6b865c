package seatrace.race.fans;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.function.LongSupplier;
import seatrace.io.Threads;

/**
 * Gives the window the processor before a rushing crowd: while a frame is late, no new fan starts. A fan who has started is
 * never held, so no lock lasts longer and no read grows staler for it.
 */
public final class LateFrames {
    /** A little over a sixtieth of a second. */
    static final long LATE_NANOS = 18_000_000;

    /** By now the window is busy with something else, or has stopped drawing. */
    static final long GIVEN_UP_NANOS = 100_000_000;

    /** Below this a crowd waits for its locks or its clock, and leaves the processor free. */
    private static final double RUSH_EVENTS_A_SECOND = 5_000;

    private final LongSupplier nanoTime;

    @GuardedBy("this")
    private long frameBegan;

    @GuardedBy("this")
    private int eventsThen;

    private volatile boolean rush;

    LateFrames(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
        frameBegan = nanoTime.getAsLong();
    }

    /** {@code events} is the size of the trace. */
    public synchronized void beginFrame(int events) {
        long now = nanoTime.getAsLong();
        rush = (events - eventsThen) * 1e9 > RUSH_EVENTS_A_SECOND * (now - frameBegan);
        frameBegan = now;
        eventsThen = events;
        notifyAll();
    }

    void waitOut() {
        if (rush) {
            awaitFrame();
        }
    }

    private synchronized void awaitFrame() {
        for (long age = age(); age > LATE_NANOS && age < GIVEN_UP_NANOS; age = age()) {
            Threads.waitOn(this, GIVEN_UP_NANOS - age);
        }
    }

    private synchronized long age() {
        return nanoTime.getAsLong() - frameBegan;
    }
}
