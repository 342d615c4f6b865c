package seatrace.venue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;
import seatrace.io.SourceLine;

/** Reads a seat plan from CSV, as spreadsheets save it. */
final class CsvPlan {
    private static final List<String> COLUMNS = List.of("section", "row", "seat", "x", "y", "category", "price");
    private static final int HEADER_WITHIN = 30;
    private static final Pattern TOTAL = Pattern.compile("(?i)(.* )?((sub-?)?totals?|sum):?");
    private static final Pattern NUMBER = Pattern.compile(
            "-?(\\d+([.,]\\d+)?|\\d{1,3}(\\.\\d{3})+,\\d+|\\d{1,3}(,\\d{3})+\\.\\d+)([eE][+-]?\\d{1,2})?");

    private final Path file;
    private final char delimiter;
    private final List<String> header;

    private CsvPlan(Path file, char delimiter, List<String> header) {
        this.file = file;
        this.delimiter = delimiter;
        this.header = header;
    }

    /** The header is the first line that names a row and a seat, and its separator is the file's. */
    static Venue read(String text, Path file) {
        List<String> lines = text.lines().limit(HEADER_WITHIN).toList();
        for (int i = 0; i < lines.size(); i++) {
            for (char delimiter : new char[] {',', ';', '\t', '|'}) {
                List<String> names = Stream.of(lines.get(i).split(Pattern.quote(String.valueOf(delimiter)), -1))
                        .map(CsvPlan::column)
                        .toList();
                if (names.contains("row") && names.contains("seat")) {
                    return new CsvPlan(file, delimiter, names)
                            .seats(text.lines().skip(i).collect(Collectors.joining("\n")), i);
                }
            }
        }
        throw new SourceLine(file.toString(), 1)
                .error(
                        "no header line; it must name the columns section, row and seat, and may name x, y, category and price");
    }

    private static String column(String heading) {
        String name = heading.toLowerCase(Locale.ROOT)
                .replaceAll("\\(.*\\)|[^\\p{L}\\d]", "")
                .replaceFirst("(?<=.)(number|no|name)$", "");
        return name.matches("zone|block") ? "section" : name;
    }

    private Venue seats(String fromHeader, int linesAbove) {
        SourceLine top = new SourceLine(file.toString(), linesAbove + 1);
        COLUMNS.stream()
                .filter(name -> Collections.frequency(header, name) > 1)
                .findFirst()
                .ifPresent(name -> {
                    throw top.error("the column '" + name + "' is there twice");
                });
        if (header.contains("x") != header.contains("y")) {
            throw top.error("a plan has both x and y, or neither");
        }
        VenueBuilder drafting = new VenueBuilder();
        Boolean placed = null;
        SourceLine place = top;
        try (CSVParser csv = CSVParser.parse(
                fromHeader,
                CSVFormat.DEFAULT
                        .builder()
                        .setDelimiter(delimiter)
                        .setIgnoreEmptyLines(false)
                        .setIgnoreSurroundingSpaces(true)
                        .get())) {
            for (CSVRecord record : csv) {
                SourceLine here = place;
                place = top.down((int) csv.getCurrentLineNumber());
                if (record.stream().allMatch(cell -> clean(cell).isEmpty())
                        || (column(cell(record, "seat")).equals("seat")
                                && column(cell(record, "row")).equals("row"))) {
                    continue;
                }
                if (record.stream()
                        .map(CsvPlan::clean)
                        .filter(cell -> !cell.isEmpty())
                        .limit(1)
                        .anyMatch(TOTAL.asMatchPredicate())) {
                    drafting.note("Line " + here.line() + " is a total, and was left out.");
                    continue;
                }
                VenueBuilder.Draft draft = draft(record, here);
                if (placed != null && placed != (draft.place() != null)) {
                    throw here.error("either every seat has x and y, or none has");
                }
                placed = draft.place() != null;
                drafting.add(draft, here::error);
            }
        } catch (IOException | UncheckedIOException e) {
            throw place.error("not valid CSV: a quote is out of place");
        }
        return drafting.finish(file, List.of());
    }

    private VenueBuilder.Draft draft(CSVRecord record, SourceLine place) {
        if (record.stream().skip(header.size()).anyMatch(cell -> !cell.isBlank())) {
            throw place.error("more cells than the header has; put quotes around any that holds '" + delimiter + "'");
        }
        for (String needed : header.contains("section") ? COLUMNS.subList(0, 3) : COLUMNS.subList(1, 3)) {
            if (cell(record, needed).isEmpty()) {
                throw place.error("this line has no " + needed + "; every line below the header must be one seat");
            }
        }
        BigDecimal x = number(record, "x", place);
        BigDecimal y = number(record, "y", place);
        if ((x == null) != (y == null)) {
            throw place.error("a seat has both x and y, or neither");
        }
        return new VenueBuilder.Draft(
                label(record, "section"),
                label(record, "row"),
                label(record, "seat"),
                x == null || y == null ? null : new Area.Corner(x.doubleValue(), y.doubleValue()),
                cell(record, "category"),
                number(record, "price", place));
    }

    private String cell(CSVRecord record, String column) {
        int index = header.indexOf(column);
        return index < 0 || index >= record.size() ? "" : clean(record.get(index));
    }

    /** A spreadsheet may write the number 12 as 12.0. */
    private String label(CSVRecord record, String column) {
        return cell(record, column).replaceFirst("^(\\d+)[.,]0+$", "$1");
    }

    private static String clean(String cell) {
        return Normalizer.normalize(cell, Normalizer.Form.NFC)
                .replaceAll("\\h+", " ")
                .strip();
    }

    private @Nullable BigDecimal number(CSVRecord record, String column, SourceLine place) {
        String typed = cell(record, column);
        if (typed.isEmpty()) {
            return null;
        }
        String text = typed.replace('−', '-').replaceAll("\\p{Sc}|\\b[A-Z]{3}\\b|[ '’]|^\\+", "");
        if (text.length() > 30
                || !NUMBER.matcher(text).matches()
                || Math.abs(Double.parseDouble(plain(text))) >= 1e11) {
            throw place.error(column + " must be a number, not '" + typed + "'");
        }
        // With a comma between cells the decimal mark is a point, and the other way round; the other mark could be
        // either.
        boolean doubtful = text.matches("-?[1-9]\\d{0,2}" + (delimiter == ';' ? "\\." : ",") + "\\d{3}");
        if (doubtful || (column.equals("price") && text.matches("-?[1-9]\\d{0,2}[.,]\\d{3}"))) {
            throw place.error(
                    column + " '" + typed
                            + "' could be a thousand times either of two numbers; write it with no thousands separator, or with other than three decimals");
        }
        return new BigDecimal(plain(text)).stripTrailingZeros();
    }

    /** The last mark is the decimal one. */
    private static String plain(String number) {
        return number.replaceAll("[.,](?=.*[.,])", "").replace(',', '.');
    }
}
