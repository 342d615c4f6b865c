package seatrace.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import seatrace.app.tasks.BackgroundTasks;
import seatrace.engine.launch.Servers;

/** A real {@link Model} on real servers and threads, with no window. The test's thread stands in for the UI thread. */
public final class LiveModel implements AutoCloseable {
    public final Model model;
    private final BlockingQueue<Runnable> results = new LinkedBlockingQueue<>();

    public LiveModel(Path home) {
        model = new Model(Servers.Settings.OWN, BackgroundTasks.Threading.real(results::add), home);
    }

    /** Takes what the background has delivered, waiting a frame for it if the model is waiting, and runs one long frame. */
    public void frame() throws InterruptedException {
        boolean waiting = model.roomLine.isBusy() || model.player.run().isCrowdRunning() || model.clicker.stepsByHand();
        for (Runnable result = results.poll(waiting ? 15 : 1, TimeUnit.MILLISECONDS);
                result != null;
                result = results.poll()) {
            result.run();
        }
        model.tick(0.25);
    }

    /** Runs frames until it holds. The test's timeout ends a wait that does not. */
    public void until(BooleanSupplier condition) throws InterruptedException {
        do {
            frame();
            assertThat(model.notices.isError()).as(model.notices.text()).isFalse();
        } while (!condition.getAsBoolean());
    }

    @Override
    public void close() {
        model.close();
    }
}
