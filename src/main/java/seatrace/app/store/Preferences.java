package seatrace.app.store;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Theme;
import seatrace.io.BadInputException;
import seatrace.io.WholeFile;
import seatrace.trace.history.Highlight;

/** What the window remembers between launches. The fields' names are the file's format. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
@JsonIgnoreProperties(ignoreUnknown = true)
public final class Preferences {
    static final List<Double> TEXT_SIZES = List.of(1.0, 1.1, 1.2, 1.3);

    private static final int MOST_RECENT_FILES = 8;
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Logger LOG = LoggerFactory.getLogger(Preferences.class);

    /** The settings that the playhead needs. */
    public record Playback(Set<Highlight.Kind> stopAt, boolean reducedMotion) {}

    @SuppressWarnings("UnusedVariable") // Written to the file.
    private int version = 1;

    private Theme theme = Theme.LIGHT;
    private double textSize = 1;
    private boolean reducedMotion;
    private Set<Highlight.Kind> stopAt = new TreeSet<>();
    /** Which display to present on, from 0; -1 for the one that the window is on. */
    private int display = -1;

    private @Nullable Box window;

    private boolean maximized;

    /** Where to look for mysqld and redis-server before the PATH. */
    private String serverFolder = "";

    /** Whole paths, the latest first. */
    @JsonSetter(nulls = Nulls.SKIP, contentNulls = Nulls.SKIP)
    private List<String> recentFiles = List.of();

    @JsonSetter(nulls = Nulls.SKIP)
    private ExportChoices export = ExportChoices.NONE;

    /** A missing or damaged file gives the defaults. */
    public static Preferences load(Path file) {
        try {
            Preferences read = Files.exists(file) ? JSON.readValue(file.toFile(), Preferences.class) : null;
            if (read != null
                    && read.theme != null
                    && read.stopAt != null
                    && read.serverFolder != null
                    && TEXT_SIZES.contains(read.textSize)) {
                return read;
            }
        } catch (IOException e) {
            LOG.warn("{} cannot be read, so the default settings are in use", file);
        }
        return new Preferences();
    }

    public void save(Path file) {
        try {
            Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
            WholeFile.write(file, out -> JSON.writerWithDefaultPrettyPrinter().writeValue(out, this));
        } catch (IOException | BadInputException e) {
            LOG.warn("the settings were not saved: {}", e.getMessage());
        }
    }

    public void toggleTheme() {
        theme = theme == Theme.DARK ? Theme.LIGHT : Theme.DARK;
    }

    public void toggleStopAt(Highlight.Kind kind) {
        if (!stopAt.remove(kind)) {
            stopAt.add(kind);
        }
    }

    public void changeTextSize(int by) {
        textSize = TEXT_SIZES.get(Math.max(0, Math.min(TEXT_SIZES.size() - 1, TEXT_SIZES.indexOf(textSize) + by)));
    }

    /**
     * The remembered bounds if their title bar is on a connected display; otherwise the middle of the first display.
     */
    public Box placeOn(List<Box> displays) {
        Box last = window;
        Box home = displays.stream()
                .filter(screen -> last != null && screen.contains(last.centreX(), last.y() + 20))
                .findFirst()
                .orElse(null);
        Box screen = requireNonNullElse(home, displays.get(0));
        double width = Math.min(screen.width(), last == null ? 1440 : last.width());
        double height = Math.min(screen.height(), last == null ? 850 : last.height());
        if (home == null || last == null) {
            return new Box(screen.centreX() - width / 2, screen.centreY() - height / 2, width, height);
        }
        return new Box(
                Math.max(screen.x(), Math.min(last.x(), screen.right() - width)),
                Math.max(screen.y(), Math.min(last.y(), screen.bottom() - height)),
                width,
                height);
    }

    public Theme theme() {
        return theme;
    }

    public double textSize() {
        return textSize;
    }

    public boolean reducedMotion() {
        return reducedMotion;
    }

    public int display() {
        return display;
    }

    public boolean maximized() {
        return maximized;
    }

    public String serverFolder() {
        return serverFolder;
    }

    public void setDisplay(int display) {
        this.display = display;
    }

    public void setServerFolder(String serverFolder) {
        this.serverFolder = serverFolder;
    }

    /** The kinds of event at which playing pauses. */
    public Set<Highlight.Kind> stopAt() {
        return Collections.unmodifiableSet(stopAt);
    }

    public void toggleReducedMotion() {
        reducedMotion = !reducedMotion;
    }

    /** Keeps the last bounds, for when the window is restored. */
    public void rememberMaximized() {
        maximized = true;
    }

    public void rememberWindow(@Nullable Box bounds) {
        maximized = false;
        window = bounds;
    }

    public ExportChoices export() {
        return export;
    }

    public void rememberExport(ExportChoices choices) {
        export = choices;
    }

    public List<String> recentFiles() {
        return Collections.unmodifiableList(recentFiles);
    }

    public void rememberFile(String file) {
        forgetFile(file);
        recentFiles = Stream.concat(Stream.of(file), recentFiles.stream())
                .limit(MOST_RECENT_FILES)
                .toList();
    }

    public void forgetFile(String file) {
        recentFiles = recentFiles.stream().filter(other -> !other.equals(file)).toList();
    }
}
