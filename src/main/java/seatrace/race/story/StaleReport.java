package seatrace.race.story;

import java.util.List;
import java.util.stream.Stream;
import seatrace.trace.Entry;
import seatrace.trace.Event;
import seatrace.trace.Trace;

/**
 * A stale read, as {@code run --json} gives it.
 *
 * @param sql the step as its script has it
 * @param by whose commit made it stale
 */
public record StaleReport(String fan, String sql, String saw, String now, String by) {
    /** In the order in which they went stale. */
    public static List<StaleReport> all(Trace trace, List<StepReport> steps) {
        return events(trace, Event.ReadWentStale.class)
                .map(stale -> new StaleReport(
                        stale.read().fan(),
                        steps.stream()
                                .filter(step -> step.fan().equals(stale.read().fan()))
                                .toList()
                                .get(stale.read().nth())
                                .sql(),
                        stale.saw(),
                        stale.now(),
                        stale.commit().fan()))
                .toList();
    }

    /** The order as it stood at the end. */
    public static Event.OrderFound lastOrder(Trace trace) {
        return events(trace, Event.OrderFound.class).reduce(Event.OrderFound.NONE, (earlier, later) -> later);
    }

    private static <T> Stream<T> events(Trace trace, Class<T> type) {
        return trace.from(0).stream().map(Entry::event).filter(type::isInstance).map(type::cast);
    }

    public String words() {
        return fan + " saw " + saw + "; after " + by + "'s commit it is " + now;
    }
}
