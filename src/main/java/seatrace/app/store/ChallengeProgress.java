package seatrace.app.store;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The challenges that were won, and how many hints of each were seen. The fields' names are the file's format. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record ChallengeProgress(int version, Set<String> won, Map<String, Integer> hints) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final ChallengeProgress NONE = new ChallengeProgress(1, Set.of(), Map.of());

    public ChallengeProgress {
        won = new TreeSet<>(won);
        hints = new TreeMap<>(Map.copyOf(hints));
    }

    /** A missing or damaged file counts as no progress. */
    public static ChallengeProgress load(Path file) {
        try {
            return requireNonNullElse(JSON.readValue(file.toFile(), ChallengeProgress.class), NONE);
        } catch (IOException e) {
            return NONE;
        }
    }

    public ChallengeProgress withWin(String challenge) {
        return plus(new ChallengeProgress(1, Set.of(challenge), Map.of()));
    }

    public ChallengeProgress withHints(String challenge, int seen) {
        return plus(new ChallengeProgress(1, Set.of(), Map.of(challenge, seen)));
    }

    private ChallengeProgress plus(ChallengeProgress other) {
        ChallengeProgress sum = new ChallengeProgress(1, won, hints);
        sum.won.addAll(other.won);
        other.hints.forEach((challenge, seen) -> sum.hints.merge(challenge, seen, Math::max));
        return sum;
    }

    /** Keeps what another window has saved in the meantime. */
    public void save(Path file) {
        SharedFile.rewrite(file, () -> JSON.valueToTree(load(file).plus(this)).toPrettyString());
    }
}
