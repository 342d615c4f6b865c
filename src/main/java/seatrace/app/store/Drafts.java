package seatrace.app.store;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;
import seatrace.app.tasks.BackgroundTasks;
import seatrace.io.BadInputException;
import seatrace.io.TextFiles;
import seatrace.io.WholeFile;

/**
 * What has been typed into the editor, written to disk at every change so that no exit or crash loses it. Beside each
 * {@code NAME.sql} is {@code NAME.sql.origin}: the file that the text came from, or empty if the user typed it.
 */
public final class Drafts {
    private static final String ORIGIN = ".origin";

    private final Path folder;
    private final BackgroundTasks tasks;
    private final Map<String, String> textByFile = new ConcurrentHashMap<>();
    private final Map<String, String> originByFile = new ConcurrentHashMap<>();

    /** Reads the folder, so not for the UI thread. */
    public Drafts(Path folder, BackgroundTasks tasks) {
        this.folder = folder;
        this.tasks = tasks;
        for (File file :
                requireNonNullElse(folder.toFile().listFiles((parent, name) -> name.endsWith(".sql")), new File[0])) {
            String name = file.getName();
            read(name).ifPresent(text -> {
                textByFile.put(name, text);
                // Earlier versions kept no origin, so their drafts may hold anybody's SQL.
                originByFile.put(
                        name, read(name + ORIGIN).orElse("The draft " + name + ", whose origin is not known,"));
            });
        }
    }

    private Optional<String> read(String name) {
        Path file = folder.resolve(name);
        try {
            return Files.exists(file) ? Optional.of(TextFiles.read(file)) : Optional.empty();
        } catch (BadInputException e) {
            LoggerFactory.getLogger(Drafts.class).warn("{}", e.getMessage());
            return Optional.empty();
        }
    }

    public Optional<String> get(String key) {
        return Optional.ofNullable(textByFile.get(fileName(key)));
    }

    /** Where the draft's text came from, in words fit to show; empty if the user typed it. */
    public String origin(String key) {
        return originByFile.getOrDefault(fileName(key), "");
    }

    public void setOrigin(String key, String origin) {
        String name = fileName(key);
        originByFile.put(name, origin);
        tasks.store(() -> write(name));
    }

    public void put(String key, String text) {
        String name = fileName(key);
        textByFile.put(name, text);
        tasks.store(() -> write(name));
    }

    /** The origin goes first, so that a crash cannot leave a file's SQL marked as the user's own. */
    private void write(String name) {
        String text = textByFile.get(name);
        if (text != null) {
            String origin = originByFile.getOrDefault(name, "");
            if (!read(name + ORIGIN).equals(Optional.of(origin))) {
                WholeFile.keep(folder.resolve(name + ORIGIN), origin);
            }
            WholeFile.keep(folder.resolve(name), text);
        }
    }

    /** The origin is remembered until exit, since undo can bring the text back. */
    public void remove(String key) {
        String name = fileName(key);
        if (textByFile.remove(name) != null) {
            tasks.store(() -> {
                folder.resolve(name).toFile().delete();
                folder.resolve(name + ORIGIN).toFile().delete();
            });
        }
    }

    /** A readable name that is valid on every system, whatever the key holds. */
    private static String fileName(String key) {
        String plain = key.replaceAll("[^A-Za-z0-9]+", "-");
        return plain.substring(0, Math.min(80, plain.length())) + "-" + Integer.toHexString(key.hashCode()) + ".sql";
    }
}
