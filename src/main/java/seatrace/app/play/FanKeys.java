package seatrace.app.play;

import java.util.List;

/** The keys that step fans by hand. */
public final class FanKeys {
    /** For the first three fans. They are far apart, so that two people can share a keyboard. */
    public static final List<String> BY_PLACE = List.of("A", "O", "N");

    /** The one letter that has no other job, except while presenting. It steps the first fan whose name begins with it. */
    public static final String INITIAL = "B";

    private FanKeys() {}

    /** The place of the fan whom the key steps, or -1. */
    public static int placeOf(String key, List<String> names, boolean presenting) {
        if (presenting || !key.equals(INITIAL)) {
            return BY_PLACE.indexOf(key);
        }
        return names.stream()
                .filter(name -> name.regionMatches(true, 0, INITIAL, 0, 1))
                .findFirst()
                .map(names::indexOf)
                .orElse(-1);
    }

    /** The key to show for the fan at this place; empty if it has none. */
    public static String shown(int place, List<String> names, boolean presenting) {
        return placeOf(INITIAL, names, presenting) == place
                ? INITIAL
                : place < BY_PLACE.size() ? BY_PLACE.get(place) : "";
    }
}
