package seatrace.app.store;

import java.io.File;
import java.nio.file.Path;
import seatrace.app.tasks.BackgroundTasks;

/** The files that were opened last. They are stored at once, so that they outlive a window that is killed. */
public final class RecentFiles {
    private final Preferences preferences;
    private final BackgroundTasks tasks;
    private final Path settings;

    public RecentFiles(Preferences preferences, BackgroundTasks tasks, Path settings) {
        this.preferences = preferences;
        this.tasks = tasks;
        this.settings = settings;
    }

    /** Puts a file first, even one with a mistake in it, which its author will want again. One that is gone is dropped. */
    public void note(String name) {
        File file = new File(name);
        tasks.inParallel(file::isFile, exists -> {
            if (exists) {
                preferences.rememberFile(
                        file.toPath().toAbsolutePath().normalize().toString());
            } else {
                preferences.forgetFile(name);
            }
            tasks.store(() -> preferences.save(settings));
        });
    }
}
