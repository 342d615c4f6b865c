package seatrace.venue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import seatrace.io.BadInputException;

/** Plans as other programs save them. */
class PlanFilesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Sector,Row,Number",
                "seat_section,seat_row,seat_number",
                "Block,Reihe,Platz",
                "\"Area (upper, lower)\",Row No.,Seat #",
                "blockName,rowLabel,seatNum"
            })
    void theUsualNamesAreTaken(String header) {
        assertThat(CsvPlan.read(header + "\nNorth,A,1\nSouth,A,1\n", Path.of("plan.csv"))
                        .seats())
                .map(Seat::id)
                .containsExactly("North-A1", "South-A1");
    }

    @Test
    void ofTwoNamesForAColumnThePlainerIsTakenAndNamed() {
        Venue venue = CsvPlan.read("No,Row,Seat\n7,A,1\n", Path.of("plan.csv"));

        assertThat(venue.seats()).map(Seat::id).containsExactly("A1");
        assertThat(venue.notes()).containsExactly("The seat was read from the column 'Seat'.");
    }

    @Test
    void aMissingColumnIsNamedWithThoseFoundAtTheirLine() {
        assertThatThrownBy(() -> CsvPlan.read("Our hall\nSector;Line;Seat\nN;1;1\n", Path.of("plan.csv")))
                .hasMessageContaining("plan.csv:2: no column for the row; found 'Sector', 'Line' and 'Seat'");
    }

    @Test
    void aFileInAnotherEncodingOrFormatIsToldHowToBeSaved() throws IOException {
        for (String name : List.of("plan.csv", "plan.xlsx")) {
            Path file = Files.writeString(folder.resolve(name), "row,seat\nCafé,1\n", StandardCharsets.ISO_8859_1);
            assertThatThrownBy(() -> Venues.open(file)).hasMessageContainingAll(name, "Excel", "\"CSV UTF-8\"");
        }
    }

    @Test
    void aWorkbookGivesItsPlanSheetWithExactNumbersAndErrorsAtTheirRow() throws IOException {
        try (XSSFWorkbook book = new XSSFWorkbook()) {
            book.createSheet("Notes").createRow(0).createCell(0).setCellValue("Spring");
            Sheet sheet = book.createSheet("Plan");
            Row header = sheet.createRow(2);
            header.createCell(1).setCellValue("Row");
            header.createCell(2).setCellValue("Seat\nnumber");
            header.createCell(4).setCellValue("Price");
            CellStyle money = book.createCellStyle();
            money.setDataFormat(book.createDataFormat().getFormat("$#,##0"));
            Row seat = sheet.createRow(4);
            seat.createCell(1).setCellValue("A");
            seat.createCell(2).setCellFormula("3+4");
            seat.createCell(4).setCellValue(1250.5);
            seat.getCell(4).setCellStyle(money);
            book.getCreationHelper().createFormulaEvaluator().evaluateAll();

            assertThat(Venues.open(saved(book)).seats())
                    .containsExactly(new Seat("A7", "A", 0, 0, "", new BigDecimal("1250.5")));

            sheet.createRow(8).createCell(1).setCellValue("B");
            assertThatThrownBy(() -> Venues.open(saved(book)))
                    .hasMessageContaining("plan.xlsx:9: this line has no seat");
        }
    }

    private Path saved(XSSFWorkbook book) throws IOException {
        Path file = folder.resolve("plan.xlsx");
        try (OutputStream out = Files.newOutputStream(file)) {
            book.write(out);
        }
        return file;
    }

    @Test
    void hugeFilesAreRefusedWithinASmallHeap() throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Opener.class.getName()));
        command.add(Files.writeString(folder.resolve("long.csv"), "row,seat,price (€)\n" + "A,1\n".repeat(7_500_000))
                .toString());
        command.add(Files.writeString(folder.resolve("wide.csv"), "a,".repeat(15_000_000))
                .toString());
        command.add(Files.writeString(
                        folder.resolve("joined.csv"), "row,seat\n" + ("a,".repeat(500) + "\"\n\",").repeat(29_000))
                .toString());
        command.add(Files.writeString(folder.resolve("many.json"), "[" + "{},".repeat(10_000_000))
                .toString());

        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();

        assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .contains(
                        "long.csv:1048577: too many lines",
                        "wide.csv:1: this line is longer",
                        "joined.csv:2: not valid CSV",
                        "many.json: too large");
        assertThat(process.waitFor()).isZero();
    }

    static final class Opener {
        private Opener() {}

        public static void main(String[] files) {
            for (String file : files) {
                try {
                    Venues.open(Path.of(file));
                } catch (BadInputException e) {
                    System.out.println(e.getMessage());
                }
            }
        }
    }
}
