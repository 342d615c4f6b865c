package seatrace.app.tools;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import seatrace.app.play.LessonPlayer;
import seatrace.app.tasks.BackgroundTasks;
import seatrace.app.tasks.Experiment;
import seatrace.app.tasks.Notices;
import seatrace.engine.launch.Servers;
import seatrace.lab.AnomalyRace;
import seatrace.lab.Finding;
import seatrace.lab.IsolationTable;
import seatrace.scenario.Engine;
import seatrace.scenario.Lesson;
import seatrace.scenario.files.Library;

/** The table of anomalies in the window. */
public final class IsolationModel {
    private static final IsolationTable EMPTY = IsolationTable.empty(List.of(Engine.values()));

    private final LessonPlayer player;
    private final BackgroundTasks tasks;
    private final Notices notices;
    private final Experiment experiment;
    private AtomicReference<IsolationTable> table = new AtomicReference<>(EMPTY);
    private Servers.@Nullable Settings measuredOn;
    private int selected = -1;

    public IsolationModel(LessonPlayer player, BackgroundTasks tasks, Notices notices) {
        this.player = player;
        this.tasks = tasks;
        this.notices = notices;
        experiment = new Experiment(tasks, notices);
    }

    /** Whether the open lesson is of the table's chapter. */
    public boolean applies() {
        return player.lesson().lab() == Lesson.Lab.ISOLATION
                || Library.chapterOf(player.lesson().id()).equals(Library.chapterOf(IsolationTable.LESSON));
    }

    /** Measures unless that has been begun on the servers now in use. */
    public void measureOnce() {
        if (!tasks.settings().equals(measuredOn)) {
            measure();
        }
    }

    public void measure() {
        measuredOn = tasks.settings();
        AtomicReference<IsolationTable> begun = new AtomicReference<>(EMPTY);
        table = begun;
        experiment.start(runs -> IsolationTable.measure(runs, EMPTY.engines(), begun::set), begun::set);
    }

    public IsolationTable table() {
        return requireNonNull(table.get());
    }

    public boolean isRunning() {
        return experiment.isRunning();
    }

    public void cancel() {
        experiment.cancel();
    }

    /** The index of a cell, or -1. */
    public int selected() {
        return selected;
    }

    /** Moves the selection, and stops at the table's edges. */
    public void move(int across, int down) {
        int rows = AnomalyRace.values().length;
        int columns = EMPTY.cells().size() / rows;
        selected = selected < 0
                ? 0
                : Math.max(0, Math.min(rows - 1, selected / columns + down)) * columns
                        + Math.max(0, Math.min(columns - 1, selected % columns + across));
    }

    /** Runs a cell's race again in the panes, with its other levels as the variants. */
    public void open(int index) {
        selected = index;
        IsolationTable.Cell cell = EMPTY.cells().get(index);
        Finding found = table().finding(cell).orElse(null);
        if (found != null && found.kind() == Finding.Kind.NOT_INSTALLED) {
            notices.remark((found.detail().isEmpty() ? cell.engine().product() + " is not installed" : found.detail())
                    + ". 'seatrace doctor' says how to install it.");
            return;
        }
        tasks.inParallel(
                () -> cell.race().on(cell.engine()),
                lesson -> player.open(
                        lesson,
                        lesson.variants().stream()
                                .filter(variant -> variant.scenario().database().isolation() == cell.level())
                                .findFirst()
                                .orElseThrow()));
    }
}
