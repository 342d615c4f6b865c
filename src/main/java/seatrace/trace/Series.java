package seatrace.trace;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Values in time order. Each holds until the next, so the state at any time is one binary search away. */
public final class Series<T> {
    private static final long[] NO_TIMES = {};

    private final List<T> values;
    private long[] times = NO_TIMES;

    public Series() {
        this(new ArrayList<>(0));
    }

    /** Keeps its values in this empty list, which may store them more tightly than an array of objects does. */
    public Series(List<T> values) {
        this.values = values;
    }

    /** How large to make a full array. Most series are a fan's or a seat's, and stay short. */
    public static int grown(int length) {
        return length + Math.max(1, length < 8 ? length : length / 2);
    }

    public void add(long at, T value) {
        if (values.size() == times.length) {
            times = Arrays.copyOf(times, grown(times.length));
        }
        times[values.size()] = at;
        values.add(value);
    }

    public void replace(int index, T value) {
        values.set(index, value);
    }

    public int size() {
        return values.size();
    }

    public T get(int index) {
        return values.get(index);
    }

    public long time(int index) {
        return times[index];
    }

    /** When the value at {@code index} was replaced, or {@code now} if it had not been by then. */
    public long end(int index, long now) {
        return index + 1 < size() ? Math.min(times[index + 1], now) : now;
    }

    /** How many values there were at {@code time}. */
    public int countAt(long time) {
        int low = 0;
        int high = size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (times[middle] <= time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    public Optional<T> at(long time) {
        int count = countAt(time);
        return count == 0 ? Optional.empty() : Optional.of(values.get(count - 1));
    }

    public T at(long time, T before) {
        int count = countAt(time);
        return count == 0 ? before : values.get(count - 1);
    }

    public List<T> upTo(long time) {
        return Collections.unmodifiableList(values.subList(0, countAt(time)));
    }

    public T last(T before) {
        return values.isEmpty() ? before : values.get(values.size() - 1);
    }
}
