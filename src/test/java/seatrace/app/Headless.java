package seatrace.app;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import seatrace.app.play.Playhead;
import seatrace.app.tasks.BackgroundTasks;
import seatrace.engine.launch.Servers;
import seatrace.race.BundledRecordings;
import seatrace.scenario.files.Library;
import seatrace.trace.history.History;

/**
 * A real {@link Model} with no window, whose background work runs on the test's thread when the test says so. The queue
 * that opens races runs only in {@link #replay}, so no server is started or contacted.
 */
public final class Headless implements AutoCloseable {
    /** Private servers, on a machine with neither MySQL nor Redis. */
    public static final Servers.Settings PRIVATE = new Servers.Settings("", "", List.of(), "", false, "");

    public final Model model;
    private final Steps ui = new Steps();
    private final Steps queue = new Steps();
    private final Steps disk = new Steps();
    private final Steps pool = new Steps();

    public Headless(Path home) {
        this(home, PRIVATE);
    }

    public Headless(Path home, Servers.Settings servers) {
        model = new Model(servers, new BackgroundTasks.Threading(ui, queue, disk, pool), home);
    }

    public static History recording(String lesson, String variant) {
        return BundledRecordings.recording(
                        Library.open(lesson), Library.open(lesson).variant(variant))
                .orElseThrow();
    }

    public static String recordingFile(String lesson, String variant) {
        return "assets/recordings/" + BundledRecordings.fileName(lesson, variant);
    }

    /** Opens a recording, or a lesson as far as the point where it would need a server. */
    public void open(String source) {
        model.player.open(source);
        settle();
    }

    /** Lets the lesson that is being opened find that MySQL is missing, and fall back on its bundled recording. */
    public void replay() {
        settle();
        if (!model.player.scenario().needsOtherPrograms()) {
            throw new IllegalStateException("this lesson would start PostgreSQL");
        }
        queue.drain();
        settle();
    }

    /** Runs all background work but the queue's, and then one frame. */
    public void settle() {
        while (pool.drain() || disk.drain() || ui.drain()) {}
        model.tick(0);
    }

    /** Runs frames until the cursor rests. */
    public void rest() {
        IntStream.range(0, 100_000)
                .takeWhile(frame -> model.player.run().playhead.motion() != Playhead.Motion.STILL)
                .forEach(frame -> model.tick(1 / 60.0));
    }

    public int tasksInPool() {
        return pool.tasks.size();
    }

    @Override
    public void close() {
        model.close();
        disk.drain();
    }

    private static final class Steps extends AbstractExecutorService {
        final Queue<Runnable> tasks = new ArrayDeque<>();
        private boolean shutDown;

        boolean drain() {
            boolean any = !tasks.isEmpty();
            while (!tasks.isEmpty()) {
                tasks.remove().run();
            }
            return any;
        }

        @Override
        public void execute(Runnable task) {
            tasks.add(task);
        }

        @Override
        public void shutdown() {
            shutDown = true;
        }

        @Override
        public List<Runnable> shutdownNow() {
            shutdown();
            return List.copyOf(tasks);
        }

        @Override
        public boolean isShutdown() {
            return shutDown;
        }

        @Override
        public boolean isTerminated() {
            return shutDown && tasks.isEmpty();
        }

        @Override
        public boolean awaitTermination(long timeout, TimeUnit unit) {
            return isTerminated();
        }
    }
}
