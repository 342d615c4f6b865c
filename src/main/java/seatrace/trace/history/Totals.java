package seatrace.trace.history;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import seatrace.trace.LockTarget;
import seatrace.trace.Series;

/** The counts and highlights that the parts of a history add to. */
final class Totals {
    final Series<Highlight> highlights = new Series<>();

    private final Map<Count, Series<Integer>> counts = new EnumMap<>(Count.class);

    Series<Integer> of(Count count) {
        return counts.computeIfAbsent(count, key -> new Series<>());
    }

    void change(long at, Count count, int by) {
        if (by != 0) {
            Series<Integer> series = of(count);
            series.add(at, series.last(0) + by);
        }
    }

    void highlightFan(long at, Highlight.Kind kind, String fan) {
        highlights.add(at, new Highlight(kind, fan, null));
    }

    void highlight(long at, Highlight.Kind kind, @Nullable LockTarget target) {
        highlights.add(at, new Highlight(kind, "", target));
    }
}
