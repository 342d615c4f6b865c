package seatrace.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LicencesTest {
    @Test
    void theNoticesHaveStatedAndInheritedLicencesAndTheirTexts() {
        assertThat(Licences.thirdParty())
                .containsPattern("javafx-graphics-.*\n +GPL")
                .containsPattern("jetty-server-.*\n +(EPL|Eclipse|Apache)")
                .containsPattern("javalin-.*\n .*Apache")
                .contains("PostgreSQL Global Development Group", "inter/LICENSE.txt", "jetbrains_mono/OFL.txt")
                .contains("The Universal FOSS Exception", "CLASSPATH EXCEPTION");
    }

    @Test
    void aLibraryThatStatesNoLicenceIsRefused(@TempDir Path repository) throws IOException {
        Path folder = Files.createDirectories(repository.resolve("org/quiet/1"));
        Files.writeString(folder.resolve("quiet-1.pom"), "<project/>");
        Path jar = folder.resolve("quiet-1.jar");
        new ZipOutputStream(Files.newOutputStream(jar)).close();

        assertThatThrownBy(() -> Licences.gather(List.of(jar))).hasMessageContaining("quiet-1.pom states no licence");
    }
}
