package seatrace.app.tasks;

import java.util.concurrent.CancellationException;

/** Long work that shows its progress and can be cancelled. The worker reports; the window reads. */
public final class Job implements AutoCloseable {
    private final String title;
    private volatile double share;
    private volatile boolean cancelled;
    private volatile boolean over;

    Job(String title) {
        this.title = title;
    }

    /** Throws once the job has been cancelled. */
    public void report(int done, int total) {
        if (cancelled) {
            throw new CancellationException();
        }
        share = (double) done / total;
    }

    public void cancel() {
        cancelled = true;
    }

    public String title() {
        return title;
    }

    public double share() {
        return share;
    }

    boolean isRunning() {
        return !over && !cancelled;
    }

    @Override
    public void close() {
        over = true;
    }
}
