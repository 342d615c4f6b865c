package seatrace.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;
import seatrace.SampleRecordings;

@Tag("fast")
class TraceTest {
    private static final Header HEADER =
            SampleRecordings.trace(SampleRecordings.all().get(0)).header();

    @Property(seed = "5", tries = 300)
    void anyStretchReadsBackAsItWasAppended(@ForAll long seed) {
        Random random = new Random(seed);
        Trace trace = new Trace(HEADER);
        List<Entry> appended = new ArrayList<>();
        for (int i = random.nextInt(60); i > 0; i--) {
            // Few readings, so that they repeat, and go back as a clock that is moved does.
            Entry entry = new Entry(appended.size() * 10L, 1_000 + random.nextInt(3), new Event.Retried("fan " + i));
            trace.append(entry.at(), entry.clock(), entry.event());
            appended.add(entry);
        }
        int from = random.nextInt(appended.size() + 3);
        int most = random.nextInt(70);

        assertThat(trace.from(from, most))
                .isEqualTo(appended.stream().skip(from).limit(most).toList());
    }
}
