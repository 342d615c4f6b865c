package seatrace.io;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Short labels that tell a race's fans apart, whatever they are called. */
public final class Initials {
    /** Latin, Greek and Cyrillic end here, and with them what the bundled fonts can draw. */
    private static final int DRAWABLE = 0x500;

    private Initials() {}

    /** By name: the first letter, then one more where that is shared, and failing that the fan's place in the list. */
    public static Map<String, String> of(List<String> fans) {
        Map<String, String> labels = new LinkedHashMap<>();
        fans.forEach(fan -> labels.put(fan, label(fan, fans)));
        if (labels.containsValue("") || Set.copyOf(labels.values()).size() < labels.size()) {
            fans.forEach(fan -> labels.put(fan, Integer.toString(fans.indexOf(fan) + 1)));
        }
        return labels;
    }

    private static String label(String fan, List<String> fans) {
        String first = letter(fan, 0);
        List<String> alike =
                fans.stream().filter(other -> letter(other, 0).equals(first)).toList();
        if (alike.size() == 1) {
            return first;
        }
        int longest = alike.stream().mapToInt(String::length).max().orElse(0);
        return IntStream.range(1, longest)
                .filter(at -> alike.stream()
                                .map(other -> letter(other, at))
                                .distinct()
                                .count()
                        == alike.size())
                .mapToObj(at -> first + letter(fan, at))
                .findFirst()
                .orElse("");
    }

    /** Empty past the name's last letter or digit. */
    private static String letter(String name, int index) {
        return name.codePoints()
                .filter(letter -> letter < DRAWABLE && Character.isLetterOrDigit(letter))
                .skip(index)
                .mapToObj(Character::toString)
                .findFirst()
                .orElse("");
    }
}
