package seatrace.app.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import seatrace.draw.figures.RunResult;

/**
 * What is remembered of the learner's paths. The fields' names are the file's format.
 *
 * @param paths by a shipped path's id, or a file's whole path
 * @param results the latest of each race that was run to its end on any path
 */
public record PathProgress(int version, Map<String, Place> paths, Map<String, RunResult> results) {
    private static final ObjectMapper JSON =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
    private static final PathProgress NONE = new PathProgress(1, Map.of(), Map.of());

    /** A question that was last answered wrongly, and the name of the segment that asks it. */
    public record Miss(String segment, String question) {
        public Miss {
            requireNonNull(segment);
            requireNonNull(question);
        }
    }

    /**
     * How it stands with one path.
     *
     * @param trail the names of its segments, from the first to the one that the learner is at
     * @param percent how far along that is
     */
    public record Place(String title, List<String> trail, int percent, List<Miss> missed) {
        public static final Place START = new Place("", List.of(), 0, List.of());

        public Place {
            requireNonNull(title);
            trail = List.copyOf(trail);
            missed = List.copyOf(missed);
        }

        public Place after(Miss question, boolean right) {
            Stream<Miss> others = missed.stream().filter(other -> !other.equals(question));
            return new Place(
                    title,
                    trail,
                    percent,
                    Stream.concat(others, right ? Stream.empty() : Stream.of(question))
                            .toList());
        }
    }

    public PathProgress {
        paths = new TreeMap<>(Map.copyOf(paths));
        results = new TreeMap<>(Map.copyOf(results));
    }

    /** A missing or damaged file counts as no progress. */
    public static PathProgress load(Path file) {
        try {
            return requireNonNullElse(JSON.readValue(file.toFile(), PathProgress.class), NONE);
        } catch (IOException e) {
            return NONE;
        }
    }

    /** Makes the change to what the file has now, and so keeps what another window has saved. */
    public static void change(Path file, UnaryOperator<PathProgress> change) {
        SharedFile.rewrite(
                file, () -> JSON.valueToTree(change.apply(load(file))).toPrettyString());
    }

    public Place place(String path) {
        return paths.getOrDefault(path, Place.START);
    }

    public PathProgress with(String path, UnaryOperator<Place> change) {
        PathProgress changed = new PathProgress(1, paths, results);
        changed.paths.put(path, change.apply(place(path)));
        return changed;
    }

    public PathProgress withResult(String race, RunResult result) {
        PathProgress changed = new PathProgress(1, paths, results);
        changed.results.put(race, result);
        return changed;
    }
}
