package seatrace.io;

import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** The bits of English that messages, captions and pictures share. */
public final class Words {
    private Words() {}

    public static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    public static String count(long number, String noun) {
        return number(number) + " " + noun(number, noun);
    }

    public static String noun(long number, String singular) {
        if (number == 1) {
            return singular;
        }
        return singular.endsWith("y") ? singular.substring(0, singular.length() - 1) + "ies" : singular + "s";
    }

    /** "Ana", "Ana and Ben", "Ana, Ben and Cy". */
    public static String list(Collection<String> items) {
        List<String> all = List.copyOf(items);
        int last = all.size() - 1;
        return last < 1 ? String.join("", all) : String.join(", ", all.subList(0, last)) + " and " + all.get(last);
    }

    /** As {@link #list(Collection)}, with the tail counted when there are more than {@code most}. */
    public static String list(Collection<String> items, int most) {
        if (items.size() <= most) {
            return list(items);
        }
        return String.join(", ", items.stream().limit(most - 1L).toList()) + " and " + number(items.size() - most + 1L)
                + " more";
    }

    /** As the room would say it: 8:04, or 8:04:30. */
    public static String timeOfDay(LocalTime time) {
        return time.format(DateTimeFormatter.ofPattern(time.getSecond() == 0 ? "H:mm" : "H:mm:ss", Locale.ROOT));
    }

    /** "40 ms", "1.2 s", "9:05". */
    public static String span(long millis) {
        if (millis < 1000) {
            return millis + " ms";
        }
        if (millis < 60_000) {
            return String.format(Locale.ROOT, "%.1f s", millis / 1000.0);
        }
        return String.format(Locale.ROOT, "%d:%02d", millis / 60_000, millis / 1000 % 60);
    }
}
