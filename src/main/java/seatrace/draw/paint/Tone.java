package seatrace.draw.paint;

import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import seatrace.trace.history.Moment;

/** A colour, named by what it is used for. The values are in {@code css/palette.css}. */
public enum Tone {
    PAGE,
    PANEL,
    LINE,
    WASH,
    OUTLINE,
    INK,
    MUTED,
    ON_COLOUR,
    SOLD,
    HELD,
    ON_HELD,
    DANGER,
    DANGER_WASH,
    DANGER_HATCH,
    GOOD,
    MARK,
    FAN_1,
    FAN_2,
    FAN_3,
    FAN_4,
    FAN_5,
    FAN_6,
    FAN_7,
    FAN_8;

    private static final List<Tone> FANS = List.copyOf(EnumSet.range(FAN_1, FAN_8));

    /** The first colours are kept for names in A, B and C, which most races have. */
    private static final int RESERVED = 3;

    /** A colour follows from the name, so that it is the same in every race. A named fan whose colour is taken gets a free one. */
    public static Tone of(String fan, Moment moment) {
        List<String> named = moment.namedFans();
        if (!named.contains(fan)) {
            return nth(fan.hashCode());
        }
        BitSet taken = new BitSet();
        int index = 0;
        for (String earlier : named.subList(0, named.indexOf(fan) + 1)) {
            if (taken.cardinality() == FANS.size()) {
                taken.clear();
            }
            index = preferred(earlier);
            for (int next = RESERVED; taken.get(index); next++) {
                index = next % FANS.size();
            }
            taken.set(index);
        }
        return nth(index);
    }

    private static int preferred(String fan) {
        int letter = fan.isEmpty() ? -1 : Character.toUpperCase(fan.charAt(0)) - 'A';
        return letter >= 0 && letter < FANS.size()
                ? letter
                : RESERVED + Math.floorMod(fan.hashCode(), FANS.size() - RESERVED);
    }

    public static Tone nth(int index) {
        return FANS.get(Math.floorMod(index, FANS.size()));
    }
}
