package seatrace.draw.seats;

import java.util.ArrayList;
import java.util.List;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Glyphs;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Theme;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
import seatrace.venue.Area;
import seatrace.venue.Venues;

/** What is around the seats: a stage, a pitch, and whatever else the plan names. */
final class Scenery {
    private Scenery() {}

    static void draw(PaneBrush brush, Floorplan plan) {
        if (Venues.isTheatre(plan.venue())) {
            stage(brush, plan);
        }
        for (Area area : plan.venue().areas()) {
            Box box = plan.place(Box.of(area.extent()));
            if (!box.overlaps(plan.area())) {
                continue;
            }
            if (area.kind() == Area.Kind.PITCH) {
                pitch(brush, box, plan.area());
            } else if (area.kind() != Area.Kind.LABEL) {
                List<Point> shape = clipped(
                        area.outline().stream()
                                .map(corner -> plan.point(corner.x(), corner.y()))
                                .toList(),
                        plan.area());
                // Free seats are grey, so what lies under seats is not filled.
                if (area.kind() == Area.Kind.SHAPE) {
                    brush.fill(Tone.WASH, shape);
                }
                brush.line(Tone.LINE, 1, false, shape);
            }
        }
    }

    private static void stage(PaneBrush brush, Floorplan plan) {
        Box seats = plan.place(Box.of(plan.venue().extent()));
        double depth = Floorplan.STAGE_DEPTH * plan.pitch();
        Box stage = Box.around(
                seats.centreX(),
                seats.y() - Floorplan.stageGap(plan.venue()) * plan.rowPitch() - depth / 2,
                seats.width() * Floorplan.STAGE_WIDTH,
                depth);
        if (!plan.area().inset(-2).contains(stage)) {
            return;
        }
        brush.fill(
                Tone.WASH,
                Glyphs.arc(new Point(0, 0), 1, 0.25, 0.75).stream()
                        .map(unit -> new Point(
                                stage.centreX() + unit.x() * stage.width() / 2, stage.y() + unit.y() * stage.height()))
                        .toList());
        if (stage.height() >= 15 && stage.width() >= 60) {
            brush.centred(
                    "STAGE",
                    stage.centreX(),
                    stage.centreY() - 1,
                    TextStyle.TITLE.atMost(stage.height() * 0.48),
                    Tone.MUTED);
        }
    }

    private static void pitch(PaneBrush brush, Box pitch, Box within) {
        Point from = clamped(new Point(pitch.x(), pitch.y()), within);
        Point to = clamped(new Point(pitch.right(), pitch.bottom()), within);
        brush.painter.fill(
                new Box(from.x(), from.y(), to.x() - from.x(), to.y() - from.y()),
                0,
                Theme.blend(brush.theme.rgb(Tone.GOOD), brush.theme.rgb(Tone.PANEL), 0.25));
        Box field = pitch.inset(pitch.height() * 0.05);
        Point centre = new Point(field.centreX(), field.centreY());
        List<List<Point>> lines = new ArrayList<>(List.of(
                outline(field),
                List.of(new Point(centre.x(), field.y()), new Point(centre.x(), field.bottom())),
                Glyphs.arc(centre, field.height() * 0.135, 0, 1)));
        for (double side : List.of(-1.0, 1.0)) {
            lines.add(outline(Box.around(
                    centre.x() + side * field.width() * 0.42,
                    centre.y(),
                    field.width() * 0.16,
                    field.height() * 0.59)));
            lines.add(outline(Box.around(
                    centre.x() + side * field.width() * 0.473,
                    centre.y(),
                    field.width() * 0.054,
                    field.height() * 0.27)));
        }
        // Points outside the pane are moved to its edge, where a line in the pane's colour is invisible.
        lines.forEach(line -> brush.line(
                Tone.PANEL,
                1.2,
                false,
                line.stream().map(point -> clamped(point, within)).toList()));
    }

    private static List<Point> outline(Box box) {
        Point start = new Point(box.x(), box.y());
        return List.of(
                start,
                new Point(box.right(), box.y()),
                new Point(box.right(), box.bottom()),
                new Point(box.x(), box.bottom()),
                start);
    }

    /** Clips a polygon to the box. Edges are split into short pieces first, so that slanted ones keep their slope. */
    private static List<Point> clipped(List<Point> polygon, Box within) {
        List<Point> kept = new ArrayList<>();
        int pieces = polygon.stream().allMatch(point -> within.contains(point.x(), point.y())) ? 1 : 24;
        for (int i = 0; i < polygon.size(); i++) {
            for (int piece = 0; piece < pieces; piece++) {
                kept.add(clamped(
                        polygon.get(i).towards(polygon.get((i + 1) % polygon.size()), (double) piece / pieces),
                        within));
            }
        }
        kept.add(kept.get(0));
        return kept;
    }

    private static Point clamped(Point point, Box box) {
        return new Point(
                Math.max(box.x(), Math.min(point.x(), box.right())),
                Math.max(box.y(), Math.min(point.y(), box.bottom())));
    }
}
