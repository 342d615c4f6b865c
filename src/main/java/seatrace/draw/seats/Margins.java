package seatrace.draw.seats;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
import seatrace.draw.pane.Shortener;
import seatrace.venue.Seat;

/**
 * The names of the rows at the left of the seats, and their letters below. When the map is zoomed they keep to its edges,
 * beside the outermost seats in sight.
 */
final class Margins {
    private static final double SMALLEST_PITCH = 14;
    private static final double LONGEST_NAME = 90;
    private static final double LETTERS = 16;

    private final PaneBrush brush;
    private final Floorplan plan;
    private final TextStyle style;
    private final boolean labelled;
    private final Box inside;

    Margins(PaneBrush brush, Floorplan plan) {
        this.brush = brush;
        this.plan = plan;
        style = TextStyle.BODY.atMost(plan.pitch() * 0.6);
        labelled = plan.pitch() >= SMALLEST_PITCH && !Floorplan.isOneRow(plan.venue());
        double names = plan.inSight().stream()
                .map(Seat::row)
                .distinct()
                .mapToDouble(row -> Math.min(LONGEST_NAME, brush.width(row, style)) + Spacing.SMALL)
                .max()
                .orElse(0);
        inside = labelled && brush.view.map().zoom() > 1 ? plan.area().inset(0, 0, LETTERS, names) : plan.area();
    }

    /** Where seats may be drawn. */
    Box inside() {
        return inside;
    }

    /** Labels the seats that were drawn, in the venue's order. A label that would cover a seat or another label is left out. */
    void draw(List<Seat> seats) {
        if (!labelled) {
            return;
        }
        Map<String, List<Seat>> rows =
                seats.stream().collect(Collectors.groupingBy(Seat::row, LinkedHashMap::new, Collectors.toList()));
        List<Box> taken = seats.stream().map(plan::boxOf).toList();
        rows.forEach((row, inRow) -> {
            Box first = plan.boxOf(Collections.min(inRow, Comparator.comparingDouble(Seat::x)));
            double right = first.x()
                    - Math.min(
                            plan.pitch() * 0.35,
                            Math.max(Spacing.TINY, first.x() - plan.area().x() - brush.width(row, style)));
            String name = Shortener.name(
                    brush,
                    row,
                    rows.keySet(),
                    style,
                    Math.min(LONGEST_NAME, right - plan.area().x() + 0.01));
            write(name, right - brush.width(name, style) / 2, first.centreY(), style, taken);
        });
        // Each letter stands under the lowest seat that has it.
        Map<String, Box> lowest = new LinkedHashMap<>();
        seats.stream()
                .filter(seat -> plan.venue().areas().isEmpty() && seat.id().startsWith(seat.row()))
                .forEach(seat -> lowest.merge(
                        seat.id().substring(seat.row().length()),
                        plan.boxOf(seat),
                        (one, other) -> one.y() > other.y() ? one : other));
        lowest.forEach((letter, box) -> write(
                brush.fit(letter, TextStyle.TINY, plan.pitch()),
                box.centreX(),
                box.bottom() + 10,
                TextStyle.TINY,
                taken));
    }

    private void write(String text, double x, double y, TextStyle type, List<Box> taken) {
        Box place = Box.around(x, y, brush.width(text, type), type.size() * 0.9);
        if (plan.area().inset(-2).contains(place) && taken.stream().noneMatch(place::overlaps) && brush.claim(place)) {
            brush.centred(text, x, y, type, Tone.MUTED);
        }
    }
}
