package seatrace.trace;

import java.util.ArrayList;
import java.util.List;
import seatrace.venue.Venue;

/** The log of one race. Any thread may append and read; times rise strictly, so a time names a prefix. */
public final class Trace {
    public static final int MAX_ENTRIES = 3_000_000;

    private final Header header;
    private final Venue venue;
    private final List<Entry> entries = new ArrayList<>();

    public Trace(Header header) {
        this.header = header;
        venue = new Venue(header.venueName(), header.seats());
    }

    public Header header() {
        return header;
    }

    public Venue venue() {
        return venue;
    }

    public synchronized void append(long at, long clock, Event event) {
        long earliest = entries.isEmpty() ? 0 : entries.get(entries.size() - 1).at() + 1;
        entries.add(new Entry(Math.max(at, earliest), clock, event));
    }

    public synchronized int size() {
        return entries.size();
    }

    /** The entries from {@code index} on. */
    public synchronized List<Entry> from(int index) {
        return new ArrayList<>(entries.subList(index, entries.size()));
    }

    /** A copy that later events do not reach. */
    public Trace snapshot() {
        Trace copy = new Trace(header);
        copy.entries.addAll(from(0));
        return copy;
    }
}
