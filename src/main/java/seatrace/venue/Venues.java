package seatrace.venue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import seatrace.io.TextFiles;

/** The built-in venues, and the way in for a plan in a file. */
public final class Venues {
    public static final List<String> NAMES = List.of("row", "theatre", "stadium", "numbered");
    static final int MAX_PLAN_BYTES = 32 << 20;

    private static final double AISLE = 0.65;
    private static final double ROW_PITCH = 1.04;
    private static final Map<String, Venue> LAID_OUT = new ConcurrentHashMap<>();

    /** Blocks of seat letters with an aisle between them; the ends of a row stand {@code curve} nearer the stage. */
    private record Plan(int firstRow, int lastRow, List<String> blocks, double curve) {}

    private Venues() {}

    public static Venue named(String name) {
        return LAID_OUT.computeIfAbsent(name, key -> switch (key) {
            case "stadium" -> Stadium.layOut();
            case "numbered" -> numbered();
            case "row" -> layOut(key, new Plan(12, 12, List.of("ABCDEF"), 0.12));
            case "theatre" -> layOut(key, new Plan(8, 15, List.of("ABCD", "EFGHIJKLMNOP", "QRST"), 0.75));
            default -> throw new IllegalArgumentException("no venue is called " + key);
        });
    }

    /** Whether this is the built-in theatre, which has a stage that is not among its areas. */
    public static boolean isTheatre(Venue venue) {
        List<Seat> seats = named("theatre").seats();
        return venue.name().equals("theatre")
                && venue.seats().size() == seats.size()
                && venue.seats().get(0).id().equals(seats.get(0).id());
    }

    public static boolean isPlan(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.(csv|tsv|xlsx|json)");
    }

    /** A seat plan in CSV, in an Excel workbook, or in pretix's JSON. */
    public static Venue open(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (name.endsWith(".xlsx")) {
            return ExcelPlan.read(file);
        }
        return name.endsWith(".json")
                ? PretixPlan.read(TextFiles.read(file, MAX_PLAN_BYTES), file)
                : CsvPlan.read(TextFiles.read(file, MAX_PLAN_BYTES, "in Excel, save it as \"CSV UTF-8\""), file);
    }

    /** One row whose numbers have gaps between them, as an index has. */
    private static Venue numbered() {
        List<String> ids = List.of("05", "10", "13", "15", "20", "25", "27", "30");
        return new Venue(
                "numbered",
                IntStream.range(0, ids.size())
                        .mapToObj(i -> Seat.at(ids.get(i), "", i * 1.15, 0))
                        .toList(),
                List.of());
    }

    private static Venue layOut(String name, Plan plan) {
        double width = String.join("", plan.blocks()).length()
                - 1
                + AISLE * (plan.blocks().size() - 1);
        List<Seat> seats = new ArrayList<>();
        for (int row = plan.firstRow(); row <= plan.lastRow(); row++) {
            double x = 0;
            for (String block : plan.blocks()) {
                for (int i = 0; i < block.length(); i++) {
                    double bend = plan.curve() * (1 - Math.pow(2 * x / width - 1, 2));
                    String label = Integer.toString(row);
                    seats.add(Seat.at(label + block.charAt(i), label, x++, (row - plan.firstRow()) * ROW_PITCH + bend));
                }
                x += AISLE;
            }
        }
        return new Venue(name, seats, List.of());
    }
}
