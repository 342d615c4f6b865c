package seatrace.draw.paint;

/** Something in a picture that can be clicked. */
public sealed interface HitTarget {
    record OnSeat(String id) implements HitTarget {}

    record OnFan(String name) implements HitTarget {}

    /** The map as a whole; {@code view} is the part of the venue's plan that it shows. */
    record OnPlan(Box view) implements HitTarget {}

    /** A cell of the explorer's grid. */
    record OnOrder(int index) implements HitTarget {}

    /** A cell of the table of anomalies, counted along the rows. */
    record OnCell(int index) implements HitTarget {}

    /** A place along the timeline's ruler, which runs between two positions, in seconds or in steps. */
    record OnRuler(double from, double to, double pan) implements HitTarget {}

    /** Where a target was drawn. */
    record Spot(Box box, HitTarget target) {}
}
