package seatrace.draw.seats;

import java.util.List;
import java.util.stream.Stream;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
import seatrace.venue.Area;

/** The names of a plan's areas and sections, drawn after the seats. */
final class AreaLabels {
    private static final double HEIGHT = 11;

    private AreaLabels() {}

    /** A name keeps off the seats, unless they are {@code dots}: then it may stand on a patch over them. */
    static void draw(PaneBrush brush, Floorplan plan, boolean dots) {
        List<Area> areas = plan.venue().areas();
        // The stadium's many block numbers wait until the zoom gives them room.
        boolean onlyWithin = areas.stream().anyMatch(area -> area.kind() == Area.Kind.PITCH);
        List<Box> seats = dots || onlyWithin || areas.isEmpty()
                ? List.of()
                : plan.venue().seats().stream()
                        .map(plan::boxOf)
                        .filter(plan.area()::overlaps)
                        .toList();
        for (Area area : areas) {
            Box box = plan.place(Box.of(area.extent()));
            if (area.label().isEmpty() || !box.overlaps(plan.area())) {
                continue;
            }
            double width = brush.width(area.label(), TextStyle.TINY_BOLD);
            for (Box place : places(area, box, width, plan.area())) {
                if ((!onlyWithin || box.inset(-1).contains(place))
                        && plan.area().contains(place)
                        && seats.stream().noneMatch(place::overlaps)
                        && brush.claim(place)) {
                    if (dots && !onlyWithin && area.kind() != Area.Kind.SHAPE) {
                        brush.fill(place.inset(-1), 2, Tone.PANEL);
                    }
                    brush.centred(area.label(), place.centreX(), place.centreY(), TextStyle.TINY_BOLD, Tone.MUTED);
                    break;
                }
            }
        }
    }

    /** Best first. A backdrop's middle is for its seats. */
    private static List<Box> places(Area area, Box box, double width, Box pane) {
        double x = Math.max(pane.x() + width / 2 + 1, Math.min(box.centreX(), pane.right() - width / 2 - 1));
        double step = HEIGHT / 2 + 2;
        return Stream.of(
                        Box.around(
                                x, area.kind() == Area.Kind.BACKDROP ? box.y() + step : box.centreY(), width, HEIGHT),
                        Box.around(x, box.y() - step, width, HEIGHT),
                        Box.around(x, box.bottom() + step, width, HEIGHT),
                        Box.around(box.x() - width / 2 - step, box.centreY(), width, HEIGHT),
                        Box.around(box.right() + width / 2 + step, box.centreY(), width, HEIGHT))
                .toList();
    }
}
