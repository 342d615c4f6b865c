package seatrace.app.path;

import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.UnaryOperator;
import seatrace.app.store.PathProgress;
import seatrace.app.talk.TalkFile;
import seatrace.app.tasks.BackgroundTasks;
import seatrace.draw.figures.RunResult;

/** The learner's progress as this window knows it. Each change is also made to the file, in the background. */
public final class PathMemory {
    private final Path file;
    private final BackgroundTasks tasks;
    private PathProgress progress;
    private String path = "";

    public PathMemory(Path file, BackgroundTasks tasks) {
        this.file = file;
        this.tasks = tasks;
        progress = PathProgress.load(file);
    }

    /** How far the learner is along a shipped path. */
    public int percent(String id) {
        return progress.place(id).percent();
    }

    /** From now on it speaks of this path. A file that has been moved is known by its name and its title. */
    void turnTo(TalkFile opened) {
        path = opened.isShipped()
                ? opened.source()
                : Path.of(opened.source()).toAbsolutePath().normalize().toString();
        if (!progress.paths().containsKey(path)) {
            progress.paths().entrySet().stream()
                    .filter(known -> new File(known.getKey()).getName().equals(opened.name())
                            && known.getValue().title().equals(opened.talk().title()))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .ifPresent(moved -> change(none -> moved));
        }
    }

    PathProgress.Place place() {
        return progress.place(path);
    }

    Map<String, RunResult> results() {
        return progress.results();
    }

    void change(UnaryOperator<PathProgress.Place> change) {
        String changed = path;
        remember(all -> all.with(changed, change));
    }

    void keep(String race, RunResult result) {
        remember(all -> all.withResult(race, result));
    }

    private void remember(UnaryOperator<PathProgress> change) {
        progress = change.apply(progress);
        tasks.store(() -> PathProgress.change(file, change));
    }
}
