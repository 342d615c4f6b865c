package seatrace.race.story;

import java.util.List;

/** Makes a caption of clauses, with a sentence for each. */
final class Sentences {
    private Sentences() {}

    static String of(List<String> clauses) {
        return opened(clauses.stream().reduce(Sentences::join).orElse("")) + ".";
    }

    /** It has no full stop yet. */
    static String join(String first, String second) {
        return first + ". " + opened(second);
    }

    /** A fan's name stays as it was typed, so only our own opening words get a capital. */
    private static String opened(String clause) {
        return clause.replaceFirst("^t(he|hat) ", "T$1 ").replaceFirst("^another client ", "Another client ");
    }
}
