package seatrace.draw.paint;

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
    HELD_TEXT,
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

    public static Tone of(String fan, Moment moment) {
        return nth(moment.history().colour(fan));
    }

    public static Tone nth(int index) {
        return FANS.get(Math.floorMod(index, FANS.size()));
    }
}
