package seatrace.trace.history;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.HdrHistogram.Histogram;
import seatrace.trace.Series;

/** A crowd's run in slices of time, for charts. A slice is worked out once, when it is whole. */
public final class Rates {
    private static final int MOST_SLICES = 80;

    /** Rates are a second, and latencies in milliseconds from a fan's coming to its end; NaN where nobody ended. */
    public record Slice(
            double seconds,
            double sales,
            double retries,
            double p50,
            double p99,
            double pool,
            double p50SoFar,
            double p99SoFar) {}

    private final History history;
    private final List<Slice> slices = new ArrayList<>();
    private final Histogram soFar = new Histogram(2);
    private long width;

    Rates(History history) {
        this.history = history;
    }

    /** All that the history has. */
    public List<Slice> slices() {
        Axis axis = history.axis();
        long length = axis.inSeconds() ? axis.elapsed(history.end()) : 0;
        long wanted = 2500;
        // A slice with fewer than four fans in it is noise.
        int most = Math.max(10, Math.min(MOST_SLICES, history.header().crowd() / 4));
        while (wanted * most < Math.max((double) length, history.crowdSeconds() * 1e6)) {
            wanted *= 2;
        }
        if (wanted != width) {
            width = wanted;
            slices.clear();
            soFar.reset();
        }
        while ((slices.size() + 1) * width <= length) {
            slices.add(slice(axis.afterElapsed(slices.size() * width)));
        }
        return Collections.unmodifiableList(slices);
    }

    /** Of the fans who ended within a stretch of time. */
    public Histogram latencies(long after, long until) {
        Series<Long> all = history.fans.latencies;
        Histogram found = new Histogram(2);
        all.upTo(until).listIterator(all.countAt(after)).forEachRemaining(found::recordValue);
        return found;
    }

    public static double millis(Histogram latencies, double percentile) {
        return latencies.getTotalCount() == 0 ? Double.NaN : latencies.getValueAtPercentile(percentile) / 1000.0;
    }

    private Slice slice(long from) {
        long to = from + width;
        Histogram latencies = latencies(from, to);
        soFar.add(latencies);
        Series<Integer> inUse = history.counts(Count.POOL_IN_USE);
        double used = 0;
        for (int i = Math.max(0, inUse.countAt(from) - 1); i < inUse.size() && inUse.time(i) < to; i++) {
            used += (double) inUse.get(i) * (inUse.end(i, to) - Math.max(from, inUse.time(i)));
        }
        return new Slice(
                history.axis().position(to),
                rate(Count.TICKETS, from),
                rate(Count.RETRIES, from),
                millis(latencies, 50),
                millis(latencies, 99),
                used / width,
                millis(soFar, 50),
                millis(soFar, 99));
    }

    /** The observer reports commits in batches, so a rate is averaged over several of its looks. */
    private double rate(Count count, long from) {
        long to = from + width;
        long since = Math.max(history.axis().afterElapsed(0), to - Math.max(width * 3, 100_000));
        return (history.counts(count).at(to, 0) - history.counts(count).at(since, 0)) * 1e6 / (to - since);
    }
}
