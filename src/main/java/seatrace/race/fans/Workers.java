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

    /** One worker's next job. It takes one only between the end of a step and the end of its {@code afterwards}. */
    private static final class NextJob {
        boolean wanted;

        @Nullable
        Job job;
    }

    private static final ThreadLocal<NextJob> NEXT_JOB = ThreadLocal.withInitial(NextJob::new);

    private final ExecutorService threads;
    private final Consumer<Throwable> onFailure;

    Workers(int count, Consumer<Throwable> onFailure) {
        threads = Executors.newFixedThreadPool(count, Threads.named("fan"));
        this.onFailure = onFailure;
    }

    /** {@code step} may block, and {@code afterwards} must not. */
    void run(Runnable step, Runnable afterwards) {
        if (threads.isShutdown()) {
            return;
        }
        Job job = new Job(step, afterwards);
        NextJob next = NEXT_JOB.get();
        if (next.wanted && next.job == null) {
            next.job = job;
        } else {
            threads.execute(() -> work(job));
        }
    }

    private void work(Job first) {
        NextJob next = NEXT_JOB.get();
        for (Job job = first; job != null; job = next.job) {
            next.job = null;
            try {
                job.step().run();
                next.wanted = true;
                job.afterwards().run();
            } catch (RuntimeException | Error e) {
                onFailure.accept(e);
            } finally {
                next.wanted = false;
            }
        }
    }

    @Override
    public void close() {
        threads.shutdown();
    }
}
