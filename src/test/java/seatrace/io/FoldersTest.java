package seatrace.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Tag("fast")
@DisabledOnOs(OS.WINDOWS)
class FoldersTest {
    @TempDir
    Path disk;

    @Test
    void aFolderThatWasLeftOpenToAllIsClosed() throws IOException {
        Path open = Files.createDirectory(disk.resolve("postgres"));
        Files.setPosixFilePermissions(open, PosixFilePermissions.fromString("rwxrwxrwx"));

        assertThat(Folders.firstUsable(disk.toString(), List.of(), "postgres")).isEqualTo(open);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(open)))
                .isEqualTo("rwx------");
    }

    @Test
    void aSpareThatIsALinkIsRefusedAndEachPlaceIsNamed() throws IOException {
        Path elsewhere = Files.createDirectory(disk.resolve("elsewhere"));
        Path link = Files.createSymbolicLink(disk.resolve("spare"), elsewhere);

        assertThatIOException()
                .isThrownBy(() -> Folders.firstUsable("?/.cache", List.of(link.toString()), "run"))
                .withMessageContainingAll("?/.cache is not a full path", link + " is not this user's own folder");
        assertThat(elsewhere).isEmptyDirectory();
    }
}
