package seatrace.app.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import seatrace.io.BadInputException;

/** How long messages stay. */
@Tag("fast")
class NoticesTest {
    private final Notices notices = new Notices();

    @Test
    void aRemarkFadesAndAnErrorStays() {
        notices.remark("Saved");
        notices.tick(1);
        assertThat(notices.text()).isEqualTo("Saved");
        notices.tick(60);
        assertThat(notices.text()).isEmpty();

        notices.showError(new BadInputException("no such seat"));
        notices.showError(new CancellationException());
        notices.tick(60);
        assertThat(notices.text()).isEqualTo("no such seat");
    }

    @Test
    void anOfferRunsOnceAndNeverAfterItIsDismissedOrReplaced() {
        AtomicInteger runs = new AtomicInteger();
        notices.ask("Sure?", "Yes", runs::incrementAndGet);
        notices.dismiss();
        notices.accept();
        notices.ask("Sure?", "Yes", runs::incrementAndGet);
        notices.remark("Saved");
        notices.accept();
        assertThat(runs).hasValue(0);
        notices.ask("Sure?", "Yes", runs::incrementAndGet);
        notices.accept();
        notices.accept();
        assertThat(runs).hasValue(1);
    }
}
