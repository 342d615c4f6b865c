package seatrace.scenario.files;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The keys under a part's {@code with}, which replace a lesson's as a variant's do.
 *
 * @param talk the file next to which the files that they name are found; a shipped talk has none
 * @param variants the ids of those to read, or none for all. The keys need not suit any other.
 */
record Changes(YamlValue.Fields keys, @Nullable Path talk, List<String> variants, Memo memo) {
    static final String KEY = "with";

    boolean wants(String variant) {
        return variants.isEmpty() || variants.stream().anyMatch(variant::equalsIgnoreCase);
    }

    /** Whether it stands in the talk, and not in the lesson. */
    boolean holds(YamlValue value) {
        return value.place().file().equals(keys.owner().place().file());
    }
}
