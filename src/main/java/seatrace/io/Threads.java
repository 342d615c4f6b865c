package seatrace.io;

import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** Our threads are named, and never keep the program alive. */
public final class Threads {
    private Threads() {}

    public static ThreadFactory named(String name) {
        return task -> {
            Thread thread = new Thread(task, "seatrace-" + name);
            thread.setDaemon(true);
            return thread;
        };
    }

    public static Thread start(String name, Runnable task) {
        Thread thread = named(name).newThread(task);
        thread.start();
        return thread;
    }

    /**
     * Java asks Windows for its 1 ms timer while any thread sleeps for a time that is no multiple of 10 ms. Without it,
     * arrivals and polls would come in steps of 16 ms. Returns the sleeper, if one is needed.
     */
    public static Optional<Thread> keepTimerFine(Platform platform) {
        return platform.hasCoarseTimer() ? Optional.of(start("fine-timer", Threads::sleepOn)) : Optional.empty();
    }

    private static void sleepOn() {
        try {
            while (true) {
                Thread.sleep(3_600_001);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** {@link Object#wait(long)} for callers that treat an interrupt as cancellation and hold the monitor. */
    @SuppressWarnings("WaitNotInLoop") // The callers loop.
    public static void waitOn(Object monitor, long nanos) {
        try {
            TimeUnit.NANOSECONDS.timedWait(monitor, nanos);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }
}
