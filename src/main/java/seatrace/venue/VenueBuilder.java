package seatrace.venue;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import seatrace.io.BadInputException;
import seatrace.io.Words;

/** Makes a venue of seats as a plan file gives them: unique ids, and a scale of one unit a seat. */
final class VenueBuilder {
    private static final int MAX_LABEL = 30;

    /** {@code place} is null for a seat that is to be laid out. */
    record Draft(
            String section,
            String row,
            String number,
            Area.@Nullable Corner place,
            String category,
            @Nullable BigDecimal price) {
        String rowAndNumber() {
            return row.isEmpty() || (row.matches(".*\\d") != number.matches("\\d.*") && row.matches("\\d+|\\p{L}{1,2}"))
                    ? row + number
                    : row + "-" + number;
        }
    }

    private final List<Draft> drafts = new ArrayList<>();

    private final List<String> notes = new ArrayList<>();

    void note(String words) {
        if (notes.size() < 3) {
            notes.add(words);
        }
    }

    void add(Draft draft, Function<String, BadInputException> fault) {
        if (drafts.size() == Venue.MAX_SEATS) {
            throw fault.apply("a venue can have at most " + Words.count(Venue.MAX_SEATS, "seat"));
        }
        if (Stream.of(draft.section(), draft.row(), draft.number(), draft.category())
                .anyMatch(label -> label.length() > MAX_LABEL || label.chars().anyMatch(Character::isISOControl))) {
            throw fault.apply(
                    "a section, row, seat or category must be one line of at most " + MAX_LABEL + " characters");
        }
        drafts.add(draft);
    }

    Venue finish(Path file, List<Area> areas) {
        if (drafts.isEmpty()) {
            throw new BadInputException(file + ": the plan has no seats");
        }
        List<String> ids = ids();
        List<Area> scenery = new ArrayList<>();
        List<Area.Corner> places = drafts.get(0).place() == null
                ? layOut(scenery)
                : drafts.stream().map(draft -> requireNonNull(draft.place())).toList();
        double unit = drafts.get(0).place() == null ? 1 : spacing(places);
        if (unit == 0) {
            throw new BadInputException(
                    file + ": its seats all stand in one place; leave the coordinates out, and they will be laid out");
        }
        if (drafts.get(0).place() != null) {
            scenery.addAll(Surroundings.complete(
                    areas,
                    drafts.stream()
                            .collect(Collectors.groupingBy(
                                    Draft::section,
                                    LinkedHashMap::new,
                                    Collectors.mapping(draft -> requireNonNull(draft.place()), Collectors.toList()))),
                    unit));
        }
        List<Seat> seats = IntStream.range(0, drafts.size())
                .mapToObj(i -> {
                    Draft draft = drafts.get(i);
                    String row = ids.get(i).endsWith("-" + draft.number())
                            ? ids.get(i)
                                    .substring(
                                            0,
                                            ids.get(i).length() - draft.number().length() - 1)
                            : draft.row();
                    return new Seat(
                            ids.get(i),
                            row,
                            Math.rint(places.get(i).x() / unit * 1000) / 1000,
                            Math.rint(places.get(i).y() / unit * 1000) / 1000,
                            draft.category(),
                            draft.price());
                })
                .toList();
        return new Venue(
                String.valueOf(file.getFileName()),
                seats,
                scenery.stream()
                        .map(area -> new Area(
                                area.kind(),
                                area.label(),
                                area.outline().stream()
                                        .map(corner -> new Area.Corner(corner.x() / unit, corner.y() / unit))
                                        .toList()))
                        .toList(),
                notes,
                file);
    }

    /** Row and number where that is enough; with the section where it is not; and numbered where even that repeats. */
    private List<String> ids() {
        Map<String, Set<String>> sections = drafts.stream()
                .collect(Collectors.groupingBy(
                        draft -> key(draft.rowAndNumber()), Collectors.mapping(Draft::section, Collectors.toSet())));
        boolean shared = sections.values().stream().anyMatch(found -> found.size() > 1);
        List<String> plain = drafts.stream()
                .map(draft ->
                        (shared && !draft.section().isEmpty() ? draft.section() + "-" : "") + draft.rowAndNumber())
                .toList();
        if (shared) {
            notes.add("Sections reuse row and seat numbers, so each id begins with its section, as in " + plain.get(0)
                    + ".");
        }
        Set<String> given = plain.stream().map(VenueBuilder::key).collect(Collectors.toSet());
        Map<String, Integer> seen = new HashMap<>();
        List<String> renamed = new ArrayList<>();
        List<String> ids = new ArrayList<>();
        for (String id : plain) {
            String free = id;
            if (seen.merge(key(id), 1, Integer::sum) > 1) {
                for (free = id + "." + seen.get(key(id)); !given.add(key(free)); ) {
                    free = id + "." + seen.merge(key(id), 1, Integer::sum);
                }
                renamed.add(id + " to " + free);
            }
            ids.add(free);
        }
        if (!renamed.isEmpty()) {
            notes.add("Renamed " + Words.count(renamed.size(), "seat") + " whose id was taken: "
                    + Words.list(renamed, 6) + ".");
        }
        return ids;
    }

    private static String key(String id) {
        return id.toLowerCase(Locale.ROOT);
    }

    /** The usual distance from a seat to the nearest other, from a sample. */
    private static double spacing(List<Area.Corner> places) {
        double[] nearest = IntStream.iterate(0, i -> i < places.size(), i -> i + 1 + places.size() / 60)
                .mapToObj(places::get)
                .mapToDouble(from -> places.stream()
                        .mapToDouble(to ->
                                (to.x() - from.x()) * (to.x() - from.x()) + (to.y() - from.y()) * (to.y() - from.y()))
                        .filter(square -> square > 0)
                        .min()
                        .orElse(0))
                .sorted()
                .toArray();
        return places.size() == 1 ? 1 : Math.sqrt(nearest[nearest.length / 4]);
    }

    /** Rows in the file's order, each centred; sections side by side in bands, under a stage. */
    private List<Area.Corner> layOut(List<Area> areas) {
        Map<String, Map<String, List<Integer>>> sections = new LinkedHashMap<>();
        for (int i = 0; i < drafts.size(); i++) {
            sections.computeIfAbsent(drafts.get(i).section(), name -> new LinkedHashMap<>())
                    .computeIfAbsent(drafts.get(i).row(), name -> new ArrayList<>())
                    .add(i);
        }
        ToIntFunction<String> width = name -> requireNonNull(sections.get(name)).values().stream()
                        .mapToInt(List::size)
                        .max()
                        .orElseThrow()
                + 2;
        List<List<String>> bands = new ArrayList<>();
        for (String name : sections.keySet()) {
            if (bands.isEmpty()
                    || bands.get(bands.size() - 1).stream().mapToInt(width).sum() + width.applyAsInt(name)
                            > 2.2 * Math.sqrt(drafts.size())) {
                bands.add(new ArrayList<>());
            }
            bands.get(bands.size() - 1).add(name);
        }
        Area.Corner[] places = new Area.Corner[drafts.size()];
        double nameHeight = Surroundings.nameHeight(drafts.size());
        double top = 0;
        for (List<String> band : bands) {
            double left = -band.stream().mapToInt(width).sum() / 2.0;
            double bottom = top;
            for (String name : band) {
                double middle = left + width.applyAsInt(name) / 2.0;
                double y = top;
                if (sections.size() > 1) {
                    areas.add(Area.around(
                            Area.Kind.LABEL,
                            name,
                            middle,
                            y + nameHeight / 2 - 0.6,
                            width.applyAsInt(name),
                            nameHeight));
                    y += nameHeight;
                }
                for (List<Integer> row : requireNonNull(sections.get(name)).values()) {
                    for (int i = 0; i < row.size(); i++) {
                        places[row.get(i)] = new Area.Corner(middle + i - (row.size() - 1) / 2.0, y);
                    }
                    y += 1.04;
                }
                left += width.applyAsInt(name);
                bottom = Math.max(bottom, y);
            }
            top = bottom + 0.4;
        }
        if (sections.size() > 1) {
            areas.add(Area.around(
                    Area.Kind.SHAPE,
                    "STAGE",
                    0,
                    -1 - nameHeight / 2,
                    bands.get(0).stream().mapToInt(width).sum() * 0.45,
                    nameHeight + 0.2));
        }
        return List.of(places);
    }
}
