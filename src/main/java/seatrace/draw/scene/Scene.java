package seatrace.draw.scene;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import seatrace.draw.paint.HitTarget;

/** A picture as data, in units of its layout: its marks from the bottom up, and what can be clicked. */
public record Scene(List<Mark> marks, List<HitTarget.Spot> spots) {
    public static final Scene EMPTY = new Scene(List.of(), List.of());

    /** Every mark but the groups, in the order painted. */
    public List<Mark> shapes() {
        List<Mark> shapes = new ArrayList<>();
        collect(marks, shapes);
        return shapes;
    }

    private static void collect(List<Mark> marks, List<Mark> shapes) {
        for (Mark mark : marks) {
            if (mark instanceof Mark.Group group) {
                collect(group.marks(), shapes);
            } else {
                shapes.add(mark);
            }
        }
    }

    public List<Mark.Lettering> texts() {
        return shapes().stream()
                .filter(Mark.Lettering.class::isInstance)
                .map(Mark.Lettering.class::cast)
                .toList();
    }

    /** The topmost thing at a point. */
    public Optional<HitTarget.Spot> spotAt(double x, double y) {
        return spots.stream().filter(spot -> spot.box().contains(x, y)).reduce((below, above) -> above);
    }
}
