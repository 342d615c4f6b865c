package seatrace.race.story;

import java.util.List;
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
        return trace.all(Event.ReadWentStale.class).stream()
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
        return trace.all(Event.OrderFound.class).stream().reduce(Event.OrderFound.NONE, (earlier, later) -> later);
    }

    public String words() {
        return fan + " saw " + saw + "; after " + by + "'s commit it is " + now;
    }
}
