package seatrace.trace;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import seatrace.venue.Venue;

/** The log of one race. Any thread may append and read; times rise strictly, so any time divides the events into before and after. */
public final class Trace {
    /** An event, with its place in the race's index and the window's, takes up to 400 bytes of the heap. */
    public static final int MAX_ENTRIES =
            (int) Math.min(12_000_000, Runtime.getRuntime().maxMemory() / 400);

    private final Header header;
    private final Venue venue;
    // Kept as arrays and not as entries, which saves the garbage collector one object for each event.
    @GuardedBy("this")
    private final Series<Event> events = new Series<>();

    @GuardedBy("this")
    private long[] clocks = new long[64];

    public Trace(Header header) {
        this.header = header;
        Ticketing sale = header.ticketing();
        venue = sale == null ? Venue.NONE : new Venue(sale.venueName(), sale.seats(), sale.areas());
    }

    public Header header() {
        return header;
    }

    public Venue venue() {
        return venue;
    }

    public synchronized void append(long at, long clock, Event event) {
        int size = events.size();
        if (size == clocks.length) {
            clocks = Arrays.copyOf(clocks, 2 * size);
        }
        clocks[size] = clock;
        events.add(Math.max(at, size == 0 ? 0 : events.time(size - 1) + 1), event);
    }

    public synchronized int size() {
        return events.size();
    }

    /** The entries from {@code index} on. */
    public List<Entry> from(int index) {
        return from(index, Integer.MAX_VALUE);
    }

    public synchronized List<Entry> from(int index, int most) {
        List<Entry> entries = new ArrayList<>();
        for (int i = index; i < events.size() && i - index < most; i++) {
            entries.add(new Entry(events.time(i), clocks[i], events.get(i)));
        }
        return entries;
    }
}
