package seatrace.venue;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.input.ProxyReader;
import org.jspecify.annotations.Nullable;
import seatrace.io.SourceLine;
import seatrace.io.Words;

/** Reads a seat plan from CSV, as spreadsheets save it. */
final class CsvPlan {
    /** As many as a spreadsheet has, since it may save its empty ones too. */
    static final int MAX_LINES = 1 << 20;

    static final int MAX_LINE_LENGTH = 50_000;
    static final String TOO_WIDE = "this line is longer than " + Words.count(MAX_LINE_LENGTH, "character")
            + "; a plan has one seat on each line";

    private static final Pattern SPACES = Pattern.compile("\\h+");
    private static final Pattern WHOLE = Pattern.compile("^(\\d+)[.,]0+$");
    private static final Pattern TOTAL = Pattern.compile("(?i)(.* )?((sub-?)?totals?|sum):?");
    private static final Pattern NUMBER = Pattern.compile(
            "-?(\\d+([.,]\\d+)?|\\d{1,3}(\\.\\d{3})+,\\d+|\\d{1,3}(,\\d{3})+\\.\\d+)([eE][+-]?\\d{1,2})?");

    private final Path file;
    private final CsvHeader header;
    private final char delimiter;

    private CsvPlan(Path file, CsvHeader header) {
        this.file = file;
        this.header = header;
        delimiter = header.delimiter();
    }

    static Venue read(String text, Path file) {
        refuseOversized(text, file);
        return new CsvPlan(file, CsvHeader.find(text)).seats(text);
    }

    /** Comes before any parsing, which takes many times the memory of what it parses. */
    private static void refuseOversized(String text, Path file) {
        int line = 1;
        int start = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (line > MAX_LINES) {
                throw new SourceLine(file.toString(), line)
                        .error("too many lines; a venue can have at most " + Words.count(Venue.MAX_SEATS, "seat"));
            } else if (c == '\n' || (c == '\r' && !text.startsWith("\n", i + 1))) {
                line++;
                start = i;
            } else if (i - start > MAX_LINE_LENGTH) {
                throw new SourceLine(file.toString(), line).error(TOO_WIDE);
            }
        }
    }

    private Venue seats(String text) {
        SourceLine top = new SourceLine(file.toString(), header.linesAbove() + 1);
        header.check(top);
        VenueBuilder drafting = new VenueBuilder();
        header.choices().forEach(drafting::note);
        Boolean placed = null;
        SourceLine place = top;
        RecordLimit limit = new RecordLimit(text, top);
        try (BufferedReader lines = new BufferedReader(limit)) {
            for (int i = 0; i < header.linesAbove(); i++) {
                lines.readLine();
                limit.restart(top);
            }
            CSVParser csv = CSVParser.parse(lines, CsvHeader.format(delimiter));
            for (CSVRecord record : csv) {
                SourceLine here = place;
                place = top.down((int) csv.getCurrentLineNumber());
                limit.restart(place);
                if (record.stream().allMatch(cell -> clean(cell).isEmpty())
                        || (header.repeats("row", cell(record, "row"))
                                && header.repeats("seat", cell(record, "seat")))) {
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
        if (record.stream().skip(header.headings().size()).anyMatch(cell -> !cell.isBlank())) {
            throw place.error("more cells than the header has; put quotes around any that holds '" + delimiter + "'");
        }
        for (String needed : header.has("section") ? List.of("section", "row", "seat") : List.of("row", "seat")) {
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
        return WHOLE.matcher(cell(record, column)).replaceFirst("$1");
    }

    private static String clean(String cell) {
        return SPACES.matcher(Normalizer.normalize(cell, Normalizer.Form.NFC))
                .replaceAll(" ")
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

    /** Quotes can join any number of short lines into one record, which the parser would hold whole. */
    private static final class RecordLimit extends ProxyReader {
        private SourceLine start;
        private int taken;

        RecordLimit(String text, SourceLine start) {
            super(new StringReader(text));
            this.start = start;
        }

        void restart(SourceLine next) {
            start = next;
            taken = 0;
        }

        @Override
        protected void afterRead(int count) {
            taken += count;
            // The parser reads ahead.
            if (taken > 2 * MAX_LINE_LENGTH) {
                throw start.error("not valid CSV: a quote is out of place");
            }
        }
    }
}
