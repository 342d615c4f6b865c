package seatrace.app.help;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Finds the items that have every word of a query, with the matches in a title first. */
public final class TextSearch {
    /** Where a query was found, best first. */
    public enum Match {
        WHOLE_TITLE,
        TITLE,
        NAMES,
        TEXT
    }

    /** What an item is found by. {@code names} are what else it is called or defines. */
    public record Entry<T>(T item, String title, String names, String text) {}

    public record Hit<T>(T item, Match match) {}

    private TextSearch() {}

    /** Equal matches keep their order. */
    public static <T> List<Hit<T>> find(List<Entry<T>> entries, String query) {
        List<String> words = words(query);
        return entries.stream()
                .flatMap(entry -> match(entry, words).map(match -> new Hit<>(entry.item(), match)).stream())
                .sorted(Comparator.comparing(Hit::match))
                .toList();
    }

    /** Whether the text has every word of a query that is not blank. */
    public static boolean matches(String text, String query) {
        return !query.isBlank() && has(text, words(query));
    }

    private static Optional<Match> match(Entry<?> entry, List<String> words) {
        if (has(entry.title(), words)) {
            return Optional.of(words(entry.title()).equals(words) ? Match.WHOLE_TITLE : Match.TITLE);
        }
        String named = entry.title() + " " + entry.names();
        if (has(named, words)) {
            return Optional.of(Match.NAMES);
        }
        return has(named + " " + entry.text(), words) ? Optional.of(Match.TEXT) : Optional.empty();
    }

    private static boolean has(String text, List<String> words) {
        return words.stream().allMatch(text.toLowerCase(Locale.ROOT)::contains);
    }

    private static List<String> words(String text) {
        return List.of(text.toLowerCase(Locale.ROOT).strip().split("\\s+", -1));
    }
}
