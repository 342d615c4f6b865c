package seatrace.app.tasks;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import seatrace.lab.Runs;

/** Many races in the background, one batch at a time. */
public final class Experiment {
    private final BackgroundTasks tasks;
    private final Notices notices;
    private @Nullable CompletableFuture<Runs> running;

    public Experiment(BackgroundTasks tasks, Notices notices) {
        this.tasks = tasks;
        this.notices = notices;
    }

    public <T> void start(Function<Runs, T> work, Consumer<T> then) {
        cancel();
        CompletableFuture<Runs> begun = new CompletableFuture<>();
        running = begun;
        tasks.inParallel(
                () -> {
                    Runs runs = new Runs(tasks.servers());
                    if (!begun.complete(runs)) {
                        throw new CancellationException();
                    }
                    return work.apply(runs);
                },
                result -> {
                    if (running == begun) {
                        running = null;
                        then.accept(result);
                    }
                },
                error -> {
                    if (running == begun) {
                        running = null;
                        notices.showError(error);
                    }
                });
    }

    public boolean isRunning() {
        return running != null;
    }

    public void cancel() {
        CompletableFuture<Runs> now = running;
        running = null;
        if (now != null && !now.cancel(false)) {
            tasks.queued(now.join()::cancel);
        }
    }
}
