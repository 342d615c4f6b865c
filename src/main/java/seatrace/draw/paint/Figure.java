package seatrace.draw.paint;

import java.util.List;

/** A drawing that is no pane of one race. Equal figures look alike, so a surface may skip a repeat. */
public interface Figure {
    /** Returns what can be clicked. */
    List<HitTarget.Spot> draw(Painter painter, Box box);

    /** The drawing in words, for a screen reader. */
    String describe();
}
