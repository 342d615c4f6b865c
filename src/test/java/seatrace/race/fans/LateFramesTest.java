package seatrace.race.fans;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import seatrace.io.Threads;

@Tag("fast")
@Timeout(60)
class LateFramesTest {
    private static final long MILLI = 1_000_000;

    private final AtomicLong now = new AtomicLong();
    private final LateFrames frames = new LateFrames(now::get);

    private Thread fanAfter(int eventsInASecond, int frameAgeMillis) {
        now.set(1000 * MILLI);
        frames.beginFrame(eventsInASecond);
        now.addAndGet(frameAgeMillis * MILLI);
        Thread fan = Threads.start("fan", frames::waitOut);
        await().until(() -> fan.getState() == Thread.State.TIMED_WAITING || !fan.isAlive());
        return fan;
    }

    @ParameterizedTest
    @CsvSource({"50000, 10, false", "50000, 30, true", "50000, 100, false", "1000, 30, false"})
    void onlyARushWaitsAndOnlyForAFrameThatIsLate(int eventsInASecond, int frameAgeMillis, boolean waits)
            throws InterruptedException {
        Thread fan = fanAfter(eventsInASecond, frameAgeMillis);

        assertThat(fan.isAlive()).isEqualTo(waits);
        frames.beginFrame(eventsInASecond);
        fan.join();
    }

    @Test
    void aWindowThatStopsDrawingHoldsNobody() throws InterruptedException {
        Thread fan = fanAfter(50_000, 30);
        assertThat(fan.isAlive()).isTrue();

        now.addAndGet(LateFrames.GIVEN_UP_NANOS);

        fan.join();
    }
}
