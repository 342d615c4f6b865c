package seatrace.engine;

import java.util.UUID;

/**
 * Names the tables, triggers and functions that we add to a race's schema. Each name holds a mark that is drawn at launch, so
 * nothing that a scenario makes is taken for ours, whatever it is called.
 */
public final class AddedNames {
    private static final String MARK = UUID.randomUUID().toString().substring(24);

    private AddedNames() {}

    /** It needs no quotes, and more may be put after it. */
    public static String of(String purpose) {
        return "seatrace_" + purpose + "_" + MARK;
    }

    public static boolean isOurs(String name) {
        return name.contains(MARK);
    }

    /** SQL, for either engine, that holds where the name in {@code column} is not one of these. */
    public static String notOurs(String column) {
        return "position('" + MARK + "' IN " + column + ") = 0";
    }
}
