package seatrace.race.fans;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import seatrace.io.Threads;

/**
 * The threads on which steps run. A worker that has finished one step takes the step that follows from it, which
 * spares a busy race a change of threads for every statement.
 */
final class Workers implements AutoCloseable {
    private record Job(Runnable step, Runnable afterwards) {}

    /** One worker's next job. It takes one only while it is winding up the last. */
    private static final class Hand {
        boolean open;

        @Nullable
        Job next;
    }

    private static final ThreadLocal<Hand> HAND = ThreadLocal.withInitial(Hand::new);

    private final ExecutorService threads;
    private final Consumer<RuntimeException> onFailure;

    Workers(int count, Consumer<RuntimeException> onFailure) {
        threads = Executors.newFixedThreadPool(count, Threads.named("fan"));
        this.onFailure = onFailure;
    }

    /** {@code step} may block, and {@code afterwards} must not. */
    void run(Runnable step, Runnable afterwards) {
        if (threads.isShutdown()) {
            return;
        }
        Job job = new Job(step, afterwards);
        Hand hand = HAND.get();
        if (hand.open && hand.next == null) {
            hand.next = job;
        } else {
            threads.execute(() -> work(job));
        }
    }

    private void work(Job first) {
        Hand hand = HAND.get();
        for (Job job = first; job != null; job = hand.next) {
            hand.next = null;
            try {
                job.step().run();
                hand.open = true;
                job.afterwards().run();
            } catch (RuntimeException e) {
                onFailure.accept(e);
            } finally {
                hand.open = false;
            }
        }
    }

    @Override
    public void close() {
        threads.shutdown();
    }
}
