package seatrace.trace;

import java.util.ArrayList;
import java.util.List;
import seatrace.venue.Venue;

/** The log of one race. Any thread may append and read; times rise strictly, so a time names a prefix. */
public final class Trace {
    /** An event, with its place in the race's index and the window's, takes up to 400 bytes of the heap. */
public static final int MAX_ENTRIES = (int) Math.min(12_000_000, Runtime.getRuntime().maxMemory() / 400);

    private final Header header;
    private final Venue venue;
    private final List<Entry> entries = new ArrayList<>();

    public Trace(Header header) {
        this.header = header;
        venue = new Venue(header.venueName(), header.seats(), header.areas());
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

    
}
