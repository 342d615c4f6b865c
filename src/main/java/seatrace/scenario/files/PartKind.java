package seatrace.scenario.files;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import seatrace.io.Words;

/** The kinds of part that a talk's file can have. The reader, the writer and the window's form all follow this list. */
public enum PartKind {
    SLIDE("Slide", List.of(), List.of(new Wording("slide", "Title", 1), new Wording("text", "Text, in Markdown", 8))),
    LESSON(
            "Lesson",
            List.of("variants", "variant", "room", Changes.KEY),
            List.of(
                    new Wording("intro", "Your own first caption", 2),
                    new Wording("closing", "Your own last caption", 2))),
    RECORDING(
            "Recording",
            List.of(),
            List.of(
                    new Wording("intro", "Your own first caption", 2),
                    new Wording("closing", "Your own last caption", 2))),
    EXPLORE("Explorer's grid", List.of("variant", Changes.KEY), List.of()),
    COMPARE("Comparison", List.of(Changes.KEY), List.of()),
    SIDE_BY_SIDE(
            "Side by side", List.of("variants", Changes.KEY), List.of(new Wording("headline", "Your own headline", 2))),
    INVITE("Invitation to the room", List.of(), List.of(new Wording("invite", "Title", 1))),
    REMEDIES("Page of remedies", List.of("rows"), List.of(new Wording("remedies", "Title", 1)));

    /** A key that holds the speaker's own words, with what the window calls it and how many lines it is given. */
    public record Wording(String key, String label, int lines) {}

    private static final Wording NOTES = new Wording("notes", "Notes, for the speaker view", 4);

    public final String label;

    @SuppressWarnings("ImmutableEnumChecker") // From List.of.
    private final List<String> settings;

    @SuppressWarnings("ImmutableEnumChecker") // From List.of.
    private final List<Wording> wordings;

    PartKind(String label, List<String> settings, List<Wording> wordings) {
        this.label = label;
        this.settings = settings;
        this.wordings = wordings;
    }

    /** The key that makes a part one of this kind. */
    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Whether its key holds a title, where the others name lessons. */
    public boolean isTitled() {
        return this == SLIDE || this == INVITE || this == REMEDIES;
    }

    public List<Wording> wordings() {
        return Stream.concat(wordings.stream(), Stream.of(NOTES)).toList();
    }

    /** Every key that such a part may have, in the order in which they are written. */
    List<String> keys() {
        return Stream.of(
                        Stream.of(key()), settings.stream(), wordings().stream().map(Wording::key))
                .flatMap(keys -> keys)
                .distinct()
                .toList();
    }

    /** A bare name is a lesson. */
    static PartKind of(YamlValue part) {
        if (!part.isMap()) {
            return LESSON;
        }
        List<PartKind> kinds = Stream.of(values())
                .filter(kind -> part.map().keySet().stream().anyMatch(kind.key()::equalsIgnoreCase))
                .toList();
        if (kinds.size() != 1) {
            throw part.error("a part has exactly one of the keys "
                    + String.join(", ", Stream.of(values()).map(PartKind::key).toList()) + ", and this has "
                    + (kinds.isEmpty()
                            ? "none"
                            : Words.list(kinds.stream().map(PartKind::key).toList())));
        }
        return kinds.get(0);
    }
}
