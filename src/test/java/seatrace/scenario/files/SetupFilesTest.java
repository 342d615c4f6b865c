package seatrace.scenario.files;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import seatrace.io.BadInputException;
import seatrace.io.TextFiles;
import seatrace.scenario.Scenario;
import seatrace.sql.SetupStatement;

@Tag("fast")
class SetupFilesTest {
    @TempDir
    Path folder;

    private Scenario open(String keys) throws IOException {
        Path file = Files.writeString(
                folder.resolve("race.yaml"), keys + "\nscripts: {s: SELECT 1}\nfans: [{name: Ana, script: s}]");
        return Library.open(file.toString()).variant(null).scenario();
    }

    private static List<SetupStatement> statements(Scenario scenario) {
        return requireNonNull(scenario.database().setup()).statements();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aByteOrderMarkAndCarriageReturnsChangeNothing(String encoding) throws IOException {
        String sql = "-- é\nSELECT 'é\n';\nSELECT 2;\n";
        Files.writeString(folder.resolve("my tables.sql"), sql);
        List<SetupStatement> clean = statements(open("setup: my tables.sql"));
        Files.writeString(
                folder.resolve("my tables.sql"), "\uFEFF" + sql.replace("\n", "\r\n"), Charset.forName(encoding));
        assertThat(statements(open("setup: my tables.sql"))).hasSize(2).isEqualTo(clean);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gone.sql   | race.yaml:1: there is no file 'gone.sql'
            steps/     | race.yaml:1: 'steps/' is a folder
            steps      | race.yaml:1: 'steps' is a folder
            shop.dump  | a file that ends in .sql
            wide.sql   | wide.sql:1: this is not UTF-8 text
            latin.sql  | latin.sql: cannot read: it is not UTF-8 text
            huge.sql   | huge.sql: larger than the limit of 1 MB
            """)
    void aFileThatCannotBeReadSaysWhy(String name, String message) throws IOException {
        Files.createDirectory(folder.resolve("steps"));
        Files.writeString(folder.resolve("wide.sql"), "SELECT 1", StandardCharsets.UTF_16LE);
        Files.writeString(folder.resolve("latin.sql"), "SELECT 'é'", StandardCharsets.ISO_8859_1);
        Files.writeString(folder.resolve("huge.sql"), " ".repeat(TextFiles.MAX_BYTES + 1));
        assertThatThrownBy(() -> open("setup: " + name))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aSavedOrderHoldsTheFilesText() throws IOException {
        Path file = Files.writeString(folder.resolve("a.sql"), "DELIMITER //\nSELECT '\u001b' \t//  \n");
        Scenario scenario = open("engine: mysql\nsetup: {mysql: [a.sql, 'SELECT 2; SELECT 3 -- as in b.sql']}");
        Files.delete(file);
        Scenario saved = LessonReader.read("saved", ScenarioWriter.yaml(scenario, Map.of()), "saved.yaml", null)
                .variant(null)
                .scenario();
        assertThat(statements(saved))
                .map(SetupStatement::sql)
                .containsExactly("SELECT '\u001b'", "SELECT 2", "SELECT 3");
        assertThat(saved.database().setupStatements())
                .hasSize(3)
                .isEqualTo(scenario.database().setupStatements());
    }
}
