package seatrace.app.store;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;
import seatrace.app.tasks.BackgroundTasks;
import seatrace.io.BadInputException;
import seatrace.io.TextFiles;
import seatrace.io.WholeFile;

/** What has been typed into the editor, written to disk at every change so that no exit or crash loses it. */
public final class Drafts {
    private final Path folder;
    private final BackgroundTasks tasks;
    private final Map<String, String> textByFile = new ConcurrentHashMap<>();

    /** Reads the folder, so not for the UI thread. */
    public Drafts(Path folder, BackgroundTasks tasks) {
        this.folder = folder;
        this.tasks = tasks;
        for (File file :
                requireNonNullElse(folder.toFile().listFiles((parent, name) -> name.endsWith(".sql")), new File[0])) {
            try {
                textByFile.put(file.getName(), TextFiles.read(file.toPath()));
            } catch (BadInputException e) {
                LoggerFactory.getLogger(Drafts.class).warn("{}", e.getMessage());
            }
        }
    }

    public Optional<String> get(String key) {
        return Optional.ofNullable(textByFile.get(fileName(key)));
    }

    public void put(String key, String text) {
        String name = fileName(key);
        textByFile.put(name, text);
        tasks.store(() -> Optional.ofNullable(textByFile.get(name))
                .ifPresent(latest -> WholeFile.keep(folder.resolve(name), latest)));
    }

    public void remove(String key) {
        String name = fileName(key);
        if (textByFile.remove(name) != null) {
            tasks.store(() -> folder.resolve(name).toFile().delete());
        }
    }

    /** A readable name that is valid on every system, whatever the key holds. */
    private static String fileName(String key) {
        String plain = key.replaceAll("[^A-Za-z0-9]+", "-");
        return plain.substring(0, Math.min(80, plain.length())) + "-" + Integer.toHexString(key.hashCode()) + ".sql";
    }
}
