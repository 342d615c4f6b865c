package seatrace.io;

import dev.dirs.ProjectDirectories;
import java.nio.file.Path;

/** Where this user's Seatrace keeps its files. */
public final class Folders {
    private static final ProjectDirectories OURS = ProjectDirectories.from("", "", "seatrace");

    private Folders() {}

    public static Path cache() {
        return Path.of(OURS.cacheDir);
    }

    public static Path settings() {
        return Path.of(OURS.configDir);
    }
}
