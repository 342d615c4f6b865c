package seatrace.trace.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import seatrace.Races;
import seatrace.trace.Trace;

/** A live race can hold values that no older recording has. */
class LiveRecordingTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"seat-pair, ring", "write-skew, shared-version", "on-sale, hold-then-pay", "last-seat, row-lock"})
    void comesBackAsItWasWritten(String lesson, String variant) {
        Trace trace = Races.lesson(lesson, variant).trace();
        Path file = folder.resolve("race.seatrace");
        Recording.write(trace, file);
        Trace read = Recording.read(file).history().trace();
        assertThat(read.header()).isEqualTo(trace.header());
        assertThat(read.from(0)).isEqualTo(trace.from(0));
    }
}
