package seatrace.venue;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.commons.csv.CSVFormat;
import org.apache.poi.ooxml.POIXMLException;
import org.apache.poi.openxml4j.exceptions.OpenXML4JException;
import org.apache.poi.openxml4j.exceptions.OpenXML4JRuntimeException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackageAccess;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.ss.util.CellReference;
import org.apache.poi.util.XMLHelper;
import org.apache.poi.xssf.eventusermodel.ReadOnlySharedStringsTable;
import org.apache.poi.xssf.eventusermodel.XSSFReader;
import org.apache.poi.xssf.eventusermodel.XSSFSheetXMLHandler;
import org.apache.poi.xssf.model.SharedStrings;
import org.apache.poi.xssf.model.Styles;
import org.apache.poi.xssf.usermodel.XSSFComment;
import org.jspecify.annotations.Nullable;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import seatrace.io.BadInputException;
import seatrace.io.SourceLine;

/** Reads a seat plan from a workbook, by way of CSV with a line for each row. Sheets are streamed, to spare memory. */
final class ExcelPlan {
    private static final int MAX_SHEET_BYTES = 128 << 20;
    private static final int MAX_TABLE_BYTES = 16 << 20;

    private ExcelPlan() {}

    static Venue read(Path file) {
        try {
            if (Files.size(file) > Venues.MAX_PLAN_BYTES) {
                throw tooLarge(file);
            }
        } catch (IOException e) {
            throw BadInputException.of(file, "read", e);
        }
        return CsvPlan.read(planSheet(file), file);
    }

    /** The first sheet with a plan's header, or else the one that comes nearest, for the error to describe. */
    private static String planSheet(Path file) {
        try (OPCPackage book = OPCPackage.open(file.toFile(), PackageAccess.READ)) {
            for (PackagePart part : book.getParts()) {
                String type = part.getContentType();
                if (type.endsWith("xml")
                        && part.getSize() > (type.contains("worksheet") ? MAX_SHEET_BYTES : MAX_TABLE_BYTES)) {
                    throw tooLarge(file);
                }
            }
            XSSFReader reader = new XSSFReader(book);
            SharedStrings strings = new ReadOnlySharedStringsTable(book, false);
            Styles styles = reader.getStylesTable();
            String nearest = "";
            int most = -1;
            for (XSSFReader.SheetIterator sheets = reader.getSheetIterator(); sheets.hasNext(); ) {
                Lines lines = new Lines(file);
                try (InputStream sheet = sheets.next()) {
                    XMLReader xml = XMLHelper.newXMLReader();
                    xml.setContentHandler(new XSSFSheetXMLHandler(styles, strings, lines, new Numbers(), false));
                    xml.parse(new InputSource(sheet));
                }
                String text = lines.text.toString();
                CsvHeader header = CsvHeader.find(text);
                if (header.missing().isEmpty()) {
                    return text;
                } else if (header.columns().size() > most) {
                    most = header.columns().size();
                    nearest = text;
                }
            }
            return nearest;
        } catch (IOException
                | OpenXML4JException
                | SAXException
                | ParserConfigurationException
                | POIXMLException
                | OpenXML4JRuntimeException
                | IllegalArgumentException
                | IllegalStateException
                | IndexOutOfBoundsException e) {
            throw new BadInputException(
                    file
                            + ": not a workbook that can be read; save it from Excel as .xlsx with no password, or as \"CSV UTF-8\"");
        }
    }

    private static BadInputException tooLarge(Path file) {
        return new BadInputException(
                file + ": too large for a seat plan; save the plan's sheet alone, as \"CSV UTF-8\"");
    }

    /** A number's own value, which its format may round or dress as money. Dates and leading zeros stay as shown. */
    private static final class Numbers extends DataFormatter {
        Numbers() {
            super(Locale.ROOT);
        }

        @Override
        public String formatRawCellContents(double value, int formatIndex, String format) {
            if (format.matches("00+") || DateUtil.isADateFormat(formatIndex, format)) {
                return super.formatRawCellContents(value, formatIndex, format);
            }
            BigDecimal number =
                    BigDecimal.valueOf(value).round(new MathContext(15)).stripTrailingZeros();
            // In text, three decimals could be thousands. Here they cannot.
            return (number.scale() == 3 ? number.setScale(4) : number).toPlainString();
        }
    }

    private static final class Lines implements XSSFSheetXMLHandler.SheetContentsHandler {
        private final Path file;
        private final StringBuilder text = new StringBuilder();
        private final List<String> cells = new ArrayList<>();
        private int written;
        private int row;
        private int length;

        Lines(Path file) {
            this.file = file;
        }

        @Override
        public void startRow(int number) {
            if (number >= CsvPlan.MAX_LINES || text.length() > Venues.MAX_PLAN_BYTES / 2) {
                throw tooLarge(file);
            }
            row = number;
            length = 0;
            cells.clear();
        }

        @Override
        public void cell(@Nullable String reference, @Nullable String value, @Nullable XSSFComment comment) {
            if (value == null || value.isBlank()) {
                return;
            }
            int column = reference == null ? cells.size() : new CellReference(reference).getCol();
            length += value.length() + 1;
            if (length > CsvPlan.MAX_LINE_LENGTH) {
                throw new SourceLine(file.toString(), row + 1).error(CsvPlan.TOO_WIDE);
            }
            while (cells.size() < column) {
                cells.add("");
            }
            cells.add(value.replace('\n', ' ').replace('\r', ' '));
        }

        @Override
        public void endRow(int number) {
            if (!cells.isEmpty()) {
                text.append("\n".repeat(Math.max(0, row - written)))
                        .append(CSVFormat.DEFAULT.format(cells.toArray()))
                        .append('\n');
                written = row + 1;
            }
        }
    }
}
