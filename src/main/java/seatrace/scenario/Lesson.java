package seatrace.scenario;

import java.util.List;
import org.jspecify.annotations.Nullable;
import seatrace.io.BadInputException;
import seatrace.io.Words;

/** One scenario file: a race, or several variants of it. */
public record Lesson(
        String id,
        String title,
        List<Variant> variants,
        @Nullable Challenge challenge,
        Lab lab) {
    /** The measurement that the window opens the lesson on. */
    public enum Lab {
        NONE,
        CONTENTION,
        ISOLATION
    }

    /** {@code label} is what the window calls it. */
    public record Variant(String id, String label, Scenario scenario) {
        public static final String UNLABELLED = "As written";

        /** For where it stands among others, and needs some name. */
        public String shownLabel() {
            return label.isEmpty() ? UNLABELLED : label;
        }
    }

    /** The named variant, or the first for null. */
    public Variant variant(@Nullable String name) {
        return variants.stream()
                .filter(variant -> name == null || variant.id().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new BadInputException(id + " has no variant '" + name + "'; it has "
                        + Words.list(variants.stream().map(Variant::id).toList())));
    }

    /** Whether it is a challenge to mend a script. */
    public boolean isRepair() {
        return challenge != null && challenge.role() == Challenge.Role.REPAIR;
    }
}
