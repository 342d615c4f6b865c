package seatrace.draw.paint;

import java.util.List;

/** A drawing of many races, such as a comparison. Equal figures look the same, so a repeat need not be redrawn. */
public interface Figure {
    /** Returns what can be clicked. */
    List<HitTarget.Spot> draw(Painter painter, Box box);

    /** The drawing in words, for a screen reader. */
    String describe();

    /** All of it in words, for where no part of it can be chosen. */
    default String describeWhole() {
        return describe();
    }
}
