package seatrace.app.help;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the glossary's terms in any text. */
public final class Glossary {
    /** A term in a text, from {@code start} up to {@code end}. */
    public record Mention(int start, int end, Topic topic) {}

    private final List<Topic> bySpelling = new ArrayList<>();
    private final Pattern pattern;

    Glossary(List<Topic> terms) {
        List<String> groups = new ArrayList<>();
        // The longest first, so that "non-repeatable read" is not taken for "repeatable read".
        terms.stream()
                .flatMap(term -> term.spellings().stream().map(spelling -> Map.entry(spelling, term)))
                .sorted(Comparator.comparingInt(entry -> -entry.getKey().length()))
                .forEach(entry -> {
                    bySpelling.add(entry.getValue());
                    groups.add(Stream.of(entry.getKey().split(" "))
                            .map(Pattern::quote)
                            .collect(Collectors.joining(" +", "(", ")")));
                });
        pattern = Pattern.compile(
                "(?<![\\p{L}\\p{N}_])(?:" + String.join("|", groups) + ")s?(?![\\p{L}\\p{N}_])",
                Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    }

    /** Whole words only, in any letter case, and in the plural too. */
    public List<Mention> mentions(String text) {
        return pattern.matcher(text)
                .results()
                .map(found -> {
                    int group = 1;
                    while (found.start(group) < 0) {
                        group++;
                    }
                    return new Mention(found.start(), found.end(), bySpelling.get(group - 1));
                })
                .toList();
    }
}
