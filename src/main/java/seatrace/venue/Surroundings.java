package seatrace.venue;

import java.awt.geom.Path2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Completes the areas of a plan that places its own seats. */
final class Surroundings {
    /** With more sections than this, their names would hide the seats. */
    private static final int MAX_NAMED = 400;

    private Surroundings() {}

    /** {@code sections} has the places of each section's seats, which stand {@code unit} apart. */
    static List<Area> complete(List<Area> given, Map<String, List<Area.Corner>> sections, double unit) {
        List<Area.Corner> seats =
                sections.values().stream().flatMap(List::stream).toList();
        List<Area> areas = new ArrayList<>();
        for (Area area : given) {
            long held = area.kind() == Area.Kind.SHAPE ? seatsOn(area, seats) : 0;
            // A blank sheet behind every seat says nothing, and would only make the seats smaller.
            if (!area.label().isEmpty() || (area.kind() == Area.Kind.SHAPE && held < seats.size())) {
                areas.add(held == 0 ? area : new Area(Area.Kind.BACKDROP, area.label(), area.outline()));
            }
        }
        if (sections.size() == 1 || sections.size() > MAX_NAMED) {
            return areas;
        }
        if (areas.isEmpty()) {
            Extent all = Extent.of(seats.stream());
            double depth = unit * nameHeight(seats.size());
            areas.add(Area.around(
                    Area.Kind.SHAPE,
                    "STAGE",
                    all.centreX(),
                    all.top() - unit - 1.6 * depth,
                    Math.max(4 * unit, 0.44 * (all.right() - all.left())),
                    depth));
        }
        sections.forEach((name, places) -> {
            if (areas.stream().noneMatch(area -> area.label().equalsIgnoreCase(name))) {
                areas.add(nameBeside(name, Extent.of(places.stream()), seats, unit));
            }
        });
        return areas;
    }

    /** In seats. A larger plan is drawn smaller, so its names need more of them. */
    static double nameHeight(int seats) {
        return Math.max(1.2, Math.sqrt(seats) / 18);
    }

    private static long seatsOn(Area area, List<Area.Corner> seats) {
        Path2D shape = new Path2D.Double();
        shape.moveTo(area.outline().get(0).x(), area.outline().get(0).y());
        area.outline().forEach(corner -> shape.lineTo(corner.x(), corner.y()));
        return seats.stream()
                .filter(area.extent()::contains)
                .filter(seat -> shape.contains(seat.x(), seat.y()))
                .count();
    }

    /** Above the section, or on another side that has no seats, or else in its middle. */
    private static Area nameBeside(String name, Extent section, List<Area.Corner> seats, double unit) {
        double height = 1.2 * unit;
        double width = 0.5 * unit * name.length();
        return List.of(
                        new Area.Corner(section.centreX(), section.top() - height),
                        new Area.Corner(section.centreX(), section.bottom() + height),
                        new Area.Corner(section.left() - unit - width / 2, section.centreY()),
                        new Area.Corner(section.right() + unit + width / 2, section.centreY()))
                .stream()
                .map(at -> Area.around(Area.Kind.LABEL, name, at.x(), at.y(), width, height))
                .filter(area -> seats.stream().noneMatch(area.extent()::contains))
                .findFirst()
                .orElse(Area.around(Area.Kind.LABEL, name, section.centreX(), section.centreY(), width, height));
    }
}
