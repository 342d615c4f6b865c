package seatrace.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import seatrace.io.Platform;

@Tag("fast")
class StartFailureTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            LINUX   | FATAL: could not write to file: No space left on device | Free 300 MB
            WINDOWS | There is not enough space on the disk                   | Free 300 MB
            WINDOWS | it said nothing (exit status 0xC0000135)                | Visual C++
            MAC     | dyld[71]: Symbol not found: _mkfifoat                   | macOS 13
            LINUX   | error while loading shared libraries: libz.so.1         | Install the library
            LINUX   | unshare: unshare failed: Operation not permitted        | ordinary user
            LINUX   | Cannot run program: error=13, Permission denied         | noexec
            MAC     | FATAL: could not create shared memory segment           | Close other programs
            WINDOWS | FATAL: could not create any TCP/IP sockets              | firewall
            MAC     | something new                                           | --db
            """)
    void eachSymptomHasItsCure(Platform platform, String why, String cure) {
        assertThat(StartFailure.cure(why, platform)).contains(cure);
    }

    @Test
    void theFirstComplaintsAreKeptWithoutPasswords() {
        assertThat(StartFailure.lastWords(
                        List.of("starting", "FATAL: bad " + ServerFolder.password(), "removing data")))
                .isEqualTo("FATAL: bad …");
        assertThat(StartFailure.lastWords(List.of("a", "b", "c", ""))).isEqualTo("b / c");
        assertThat(StartFailure.lastWords(List.of())).isEqualTo("it said nothing");
        assertThat(StartFailure.status(-1073741515)).isEqualTo("0xC0000135");
    }
}
