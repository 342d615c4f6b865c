package seatrace.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import seatrace.io.Platform;

@Tag("fast")
class BinariesTest {
    @Test
    void onWindowsTheyBorrowTheRuntimeLibrariesThatJavaHas(@TempDir Path java, @TempDir Path unpacked)
            throws IOException {
        Path javaBin = Files.createDirectory(java.resolve("bin"));
        for (String name : new String[] {"vcruntime140.dll", "msvcp140.dll", "java.dll"}) {
            Files.createFile(javaBin.resolve(name));
        }
        Path bin = Files.createDirectory(unpacked.resolve("bin"));

        new Binaries(unpacked).borrowLibraries(Platform.LINUX, java);
        new Binaries(unpacked).borrowLibraries(Platform.MAC, java);
        assertThat(bin).isEmptyDirectory();

        new Binaries(unpacked).borrowLibraries(Platform.WINDOWS, java);
        assertThat(bin.toFile().list()).containsExactlyInAnyOrder("vcruntime140.dll", "msvcp140.dll");
    }
}
