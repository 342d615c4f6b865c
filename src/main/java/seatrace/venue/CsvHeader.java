package seatrace.venue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import seatrace.io.SourceLine;
import seatrace.io.Words;

/** The line of a plan that names its columns. {@code columns} has the place of each that is read, by our name for it. */
record CsvHeader(int linesAbove, char delimiter, List<String> headings, Map<String, Integer> columns) {
    private static final int WITHIN = 30;

    /** Our name for each column, then its other names. Of two in one file, the earlier here is taken. */
    private static final List<List<String>> NAMES = Stream.of(
                    "section zone block sector sec sect area stand tier level bereich sektor secteur",
                    "row rowlabel rowletter rowid reihe rang rangée fila rij",
                    "seat number no num nr seatlabel seatletter place platz sitz siège asiento posto stoel column col seatid",
                    "x posx xpos positionx xposition xcoord xcoordinate",
                    "y posy ypos positiony yposition ycoord ycoordinate",
                    "category pricecategory ticketcategory priceband pricelevel class kategorie catégorie",
                    "price ticketprice preis prix precio")
            .map(names -> List.of(names.split(" ")))
            .toList();

    /** The first line that names a row and a seat, with the separator that makes it so; else the most like it. */
    static CsvHeader find(String text) {
        List<String> lines = text.lines().limit(WITHIN).toList();
        List<CsvHeader> tried = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            for (char delimiter : new char[] {',', ';', '\t', '|'}) {
                CsvHeader header = of(i, delimiter, cells(lines.get(i), delimiter));
                if (header.missing().isEmpty()) {
                    return header;
                }
                tried.add(header);
            }
        }
        return tried.stream()
                .max(Comparator.comparingInt((CsvHeader header) -> header.columns.size())
                        .thenComparingInt(header -> header.found().size()))
                .orElse(of(0, ',', List.of()));
    }

    static CSVFormat format(char delimiter) {
        return CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreEmptyLines(false)
                .setIgnoreSurroundingSpaces(true)
                .get();
    }

    private static List<String> cells(String line, char delimiter) {
        try (CSVParser csv = CSVParser.parse(line, format(delimiter))) {
            return csv.stream().flatMap(record -> record.stream()).toList();
        } catch (IOException | UncheckedIOException e) {
            // Its quotes make no sense with this separator.
            return List.of();
        }
    }

    private static CsvHeader of(int linesAbove, char delimiter, List<String> headings) {
        List<String> plain = headings.stream().map(CsvHeader::plain).toList();
        Map<String, Integer> columns = new HashMap<>();
        for (List<String> names : NAMES) {
            names.stream()
                    .flatMap(name -> Stream.of(name, "seat" + name))
                    .filter(plain::contains)
                    .findFirst()
                    .ifPresent(name -> columns.put(names.get(0), plain.indexOf(name)));
        }
        return new CsvHeader(linesAbove, delimiter, headings, columns);
    }

    private static String plain(String heading) {
        return heading.toLowerCase(Locale.ROOT)
                .replaceAll("\\([^()]*\\)|[^\\p{L}\\d]", "")
                .replaceFirst("(?<=.)(number|nummer|num|no|nr|name)$", "");
    }

    List<String> missing() {
        return Stream.of("row", "seat").filter(name -> !has(name)).toList();
    }

    private List<String> found() {
        return headings.stream().filter(heading -> !heading.isBlank()).toList();
    }

    boolean has(String column) {
        return columns.containsKey(column);
    }

    int indexOf(String column) {
        return columns.getOrDefault(column, -1);
    }

    /** Whether a cell says what the heading above it says, as where a header is repeated on each page. */
    boolean repeats(String column, String cell) {
        return cell.length() > 1 && plain(cell).equals(plain(headings.get(indexOf(column))));
    }

    /** Refuses a header by which seats cannot be read. */
    void check(SourceLine place) {
        if (!missing().isEmpty()) {
            List<String> quoted = found().stream()
                    .map(heading -> "'" + Words.cut(heading, 30) + "'")
                    .toList();
            throw place.error("no column for the " + String.join(" or the ", missing()) + "; found "
                    + (quoted.isEmpty() ? "no columns" : Words.list(quoted, 12))
                    + ". The header must name row and seat, and may name section, x, y, category and price");
        }
        List<String> plain = headings.stream().map(CsvHeader::plain).toList();
        columns.forEach((name, index) -> {
            if (Collections.frequency(plain, plain.get(index)) > 1) {
                throw place.error("the column '" + name + "' is there twice");
            }
        });
        if (has("x") != has("y")) {
            throw place.error("a plan has both x and y, or neither");
        }
    }

    /** Says which heading was taken, wherever another could have been. */
    List<String> choices() {
        return NAMES.stream()
                .filter(names -> headings.stream()
                                .map(CsvHeader::plain)
                                .filter(names::contains)
                                .count()
                        > 1)
                .map(names -> "The " + names.get(0) + " was read from the column '"
                        + headings.get(indexOf(names.get(0))) + "'.")
                .toList();
    }
}
