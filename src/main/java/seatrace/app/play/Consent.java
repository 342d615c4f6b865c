package seatrace.app.play;

import java.util.HashSet;
import java.util.Set;
import seatrace.app.tasks.BackgroundTasks;
import seatrace.app.tasks.Notices;

/** Asks before SQL from a file runs on a server of the user's. On Seatrace's private servers nobody is asked. */
public final class Consent {
    private final BackgroundTasks tasks;
    private final Notices notices;

    /** The files that the user has agreed to run on the current servers. */
    private final Set<String> agreed = new HashSet<>();

    public Consent(BackgroundTasks tasks, Notices notices) {
        this.tasks = tasks;
        this.notices = notices;
    }

    public boolean isNeeded(String file) {
        return tasks.settings().hasUsersServer() && !agreed.contains(file);
    }

    /** Runs {@code action} now, or once the user has agreed to {@code file}. */
    public void require(String file, Runnable action) {
        if (!isNeeded(file)) {
            action.run();
            return;
        }
        notices.ask(
                file
                        + " holds SQL that will run on your own server with all the rights of your account. It could read, change or drop anything that you can, outside the race's schema too. Run it only if you trust its author.",
                "Run it",
                () -> {
                    agreed.add(file);
                    action.run();
                });
    }

    /** For a file that has been read again, and so may hold other SQL. */
    public void forget(String file) {
        agreed.remove(file);
    }

    void forgetAll() {
        agreed.clear();
    }
}
