package seatrace.venue;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import seatrace.io.BadInputException;
import seatrace.io.SourceLine;
import seatrace.io.Words;

/** Reads a pretix seating plan. A seat's position counts from its row's, and a row's or an area's from its zone's. */
final class PretixPlan {
    private static final int ROUND = 32;
    /** Of the heap: a tree takes many times the memory of its text. */
    private static final int BYTES_A_TOKEN = 160;

    private PretixPlan() {}

    static Venue read(String text, Path file) {
        JsonNode plan;
        try {
            StreamReadConstraints limits = StreamReadConstraints.builder()
                    .maxTokenCount(Runtime.getRuntime().maxMemory() / BYTES_A_TOKEN)
                    .build();
            plan = new ObjectMapper(
                            JsonFactory.builder().streamReadConstraints(limits).build())
                    .readTree(text);
        } catch (StreamConstraintsException e) {
            throw new BadInputException(file + ": too large or too deeply nested to read as a seat plan");
        } catch (JsonProcessingException e) {
            throw new SourceLine(
                            file.toString(),
                            e.getLocation() == null ? 1 : e.getLocation().getLineNr())
                    .error("not valid JSON: " + e.getOriginalMessage().replaceFirst("(?s) \\((start|for|from).*", ""));
        }
        if (!plan.path("zones").isArray()) {
            throw new SourceLine(file.toString(), 1).error("not a pretix seating plan: it has no list of 'zones'");
        }
        VenueBuilder drafting = new VenueBuilder();
        List<Area> areas = new ArrayList<>();
        int zones = 0;
        for (JsonNode zone : plan.path("zones")) {
            String name = label(zone, "name", "Zone " + ++zones);
            Function<String, BadInputException> inZone =
                    cause -> new BadInputException(file + ": zone '" + name + "': " + cause);
            Area.Corner origin = moved(new Area.Corner(0, 0), zone.path("position"), inZone);
            for (JsonNode row : zone.path("rows")) {
                Function<String, BadInputException> inRow =
                        cause -> inZone.apply("row '" + label(row, "row_number", "") + "': " + cause);
                int count = 0;
                for (JsonNode seat : row.path("seats")) {
                    if (!seat.has("position")) {
                        throw inRow.apply("a seat has no position");
                    }
                    drafting.add(
                            new VenueBuilder.Draft(
                                    name,
                                    label(row, "row_number", ""),
                                    label(seat, "seat_number", Integer.toString(++count)),
                                    moved(moved(origin, row.path("position"), inRow), seat.path("position"), inRow),
                                    label(seat, "category", ""),
                                    null),
                            inRow);
                }
            }
            zone.path("areas")
                    .forEach(area -> areas.add(area(area, moved(origin, area.path("position"), inZone), inZone)));
        }
        return drafting.finish(file, areas);
    }

    /** Plans have long names, and an id needs only their beginning. */
    private static String label(JsonNode owner, String field, String fallback) {
        String text =
                owner.path(field).asText("").replaceAll("[\\s\\p{Cc}]+", " ").strip();
        return text.isEmpty()
                ? fallback
                : text.substring(0, Math.min(30, text.length())).strip();
    }

    private static Area.Corner moved(Area.Corner from, JsonNode by, Function<String, BadInputException> fault) {
        if (by.isMissingNode() || by.isNull()) {
            return from;
        }
        if (Stream.of("x", "y")
                .anyMatch(axis ->
                        !by.path(axis).isNumber() || Math.abs(by.path(axis).asDouble()) > 1e9)) {
            throw fault.apply("a position must have numbers for x and y");
        }
        return new Area.Corner(
                from.x() + by.path("x").asDouble(), from.y() + by.path("y").asDouble());
    }

    private static Area area(JsonNode area, Area.Corner at, Function<String, BadInputException> fault) {
        String shape = area.path("shape").asText("");
        String label = Words.cut(
                area.path("text")
                        .path("text")
                        .asText("")
                        .replaceAll("[\\s\\p{Cc}]+", " ")
                        .strip(),
                80);
        JsonNode form = area.path(shape);
        Area.Corner zero = new Area.Corner(0, 0);
        double width = form.path("width").asDouble();
        double height = form.path("height").asDouble();
        List<Area.Corner> outline =
                switch (shape) {
                    case "rectangle" ->
                        Area.around(Area.Kind.SHAPE, "", width / 2, height / 2, width, height)
                                .outline();
                    case "circle" ->
                        oval(form.path("radius").asDouble(), form.path("radius").asDouble());
                    case "ellipse" ->
                        oval(
                                form.path("radius").path("x").asDouble(),
                                form.path("radius").path("y").asDouble());
                    case "polygon" ->
                        form.path("points")
                                .valueStream()
                                .map(point -> moved(zero, point, fault))
                                .toList();
                    default -> List.of();
                };
        if (outline.isEmpty()) {
            double size = area.path("text").path("size").asDouble(16);
            Area.Corner middle = moved(at, area.path("text").path("position"), fault);
            return Area.around(Area.Kind.LABEL, label, middle.x(), middle.y(), size * label.length(), size * 2);
        }
        double turn = Math.toRadians(area.path("rotation").asDouble());
        return new Area(
                Area.Kind.SHAPE,
                label,
                outline.stream()
                        .map(point -> new Area.Corner(
                                at.x() + point.x() * Math.cos(turn) - point.y() * Math.sin(turn),
                                at.y() + point.x() * Math.sin(turn) + point.y() * Math.cos(turn)))
                        .toList());
    }

    private static List<Area.Corner> oval(double across, double down) {
        return IntStream.range(0, ROUND)
                .mapToObj(i -> new Area.Corner(
                        across * Math.cos(2 * Math.PI * i / ROUND), down * Math.sin(2 * Math.PI * i / ROUND)))
                .toList();
    }
}
