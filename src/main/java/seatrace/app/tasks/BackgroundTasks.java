package seatrace.app.tasks;

import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import seatrace.engine.Servers;
import seatrace.io.Threads;

/** Does the slow things, off the JavaFX thread, and hands each result back to it. */
public final class BackgroundTasks implements AutoCloseable {
    private final ExecutorService queue = Executors.newSingleThreadExecutor(Threads.named("backstage"));
    private final ExecutorService disk = Executors.newSingleThreadExecutor(Threads.named("disk"));

    private final Executor uiThread;
    private final Notices notices;
    private @Nullable Servers server;

    public volatile Servers.Settings settings;

    public BackgroundTasks(Servers.Settings settings, Executor uiThread, Notices notices) {
        this.settings = settings;
        this.uiThread = uiThread;
        this.notices = notices;
    }

    /** Not for the JavaFX thread. */
    public synchronized Servers server() {
        if (server == null) {
            server = new Servers(settings);
        }
        return server;
    }

    /** Lets go of a server that is lost, so that the next race starts afresh. */
    public synchronized void forgetServer() {
        if (server != null) {
            server.close();
            server = null;
        }
    }

    /** For small files that must be written in order, and must not wait behind a server. */
    public void store(Runnable write) {
        run(
                disk,
                () -> {
                    write.run();
                    return true;
                },
                done -> {},
                notices::showError);
    }

    /** After everything queued before it. */
    public void queued(Runnable work) {
        run(
                queue,
                () -> {
                    work.run();
                    return true;
                },
                done -> {},
                notices::showError);
    }

    public <T> void queued(Supplier<T> work, Consumer<T> then, Consumer<Throwable> otherwise) {
        run(queue, work, then, otherwise);
    }

    /** On a thread of its own, for work that nothing else should wait behind. */
    public <T> void inParallel(Supplier<T> work, Consumer<T> then, Consumer<Throwable> otherwise) {
        run(task -> Threads.start("aside", task), work, then, otherwise);
    }

    public <T> void inParallel(Supplier<T> work, Consumer<T> then) {
        inParallel(work, then, notices::showError);
    }

    private <T> void run(Executor where, Supplier<T> work, Consumer<T> then, Consumer<Throwable> otherwise) {
        if (queue.isShutdown()) {
            return;
        }
        where.execute(() -> {
            try {
                T result = work.get();
                uiThread.execute(() -> then.accept(result));
            } catch (RuntimeException | OutOfMemoryError e) {
                uiThread.execute(() -> otherwise.accept(e));
            }
        });
    }

    /** Finishes what is queued, and stops the server. */
    @Override
    public void close() {
        queue.execute(this::forgetServer);
        queue.shutdown();
        disk.shutdown();
        try {
            if (!disk.awaitTermination(10, TimeUnit.SECONDS) || !queue.awaitTermination(30, TimeUnit.SECONDS)) {
                queue.shutdownNow();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
