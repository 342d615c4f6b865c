package seatrace.engine;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** What must happen even on Ctrl-C, the latest first: a schema is dropped before its server stops. */
public final class ShutdownTasks {
    private static final Deque<Runnable> TASKS = new ConcurrentLinkedDeque<>();

    static {
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> {
                            for (Runnable duty = TASKS.pollLast(); duty != null; duty = TASKS.pollLast()) {
                                duty.run();
                            }
                        },
                        "seatrace-shutdown"));
    }

    private ShutdownTasks() {}

    /** Returns what calls it off. */
    public static Runnable atExit(Runnable duty) {
        TASKS.add(duty);
        return () -> TASKS.remove(duty);
    }
}
