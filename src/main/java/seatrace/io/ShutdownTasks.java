package seatrace.io;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** What must happen even on Ctrl-C, the latest first: a schema is dropped before its server stops. */
public final class ShutdownTasks {
    private static final Deque<Runnable> TASKS = new ConcurrentLinkedDeque<>();

    static {
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> {
                            for (Runnable task = TASKS.pollLast(); task != null; task = TASKS.pollLast()) {
                                task.run();
                            }
                        },
                        "seatrace-shutdown"));
    }

    private ShutdownTasks() {}

    static void atVeryEnd(Runnable task) {
        TASKS.addFirst(task);
    }

    /** Returns what cancels it. */
    public static Runnable atExit(Runnable task) {
        TASKS.add(task);
        return () -> TASKS.remove(task);
    }
}
