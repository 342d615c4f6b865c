package seatrace.engine;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("fast")
class PollingTest {
    @Test
    void aStateThatNeverComesIsATimeoutThatSaysWhatWasAwaited() {
        assertThatThrownBy(() -> Polling.until("the replica to catch up", Duration.ZERO, () -> false))
                .isInstanceOf(SQLException.class)
                .hasMessageContainingAll("timed out", "the replica to catch up");
    }
}
