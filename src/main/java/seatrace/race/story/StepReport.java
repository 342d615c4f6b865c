package seatrace.race.story;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import seatrace.trace.Entry;
import seatrace.trace.Event;
import seatrace.trace.Wait;
import seatrace.trace.history.FanState;
import seatrace.trace.history.History;

/**
 * One step of a named fan, as {@code run --json} gives it.
 *
 * @param sql the step as its script has it
 * @param rows null if there is no count
 * @param result the first rows, by column
 * @param error a code, or null
 */
public record StepReport(
        String fan,
        String sql,
        @Nullable Long rows,
        List<Map<String, @Nullable String>> result,
        @Nullable String error,
        @Nullable Waited waited) {

    /** {@code on} is the words that the graph shows. */
    public record Waited(@JsonProperty("for") List<String> fans, String on, boolean inferred) {}

    /** A step while the trace is read. */
    private static final class Draft {
        final FanState sent;
        final long at;

        @Nullable
        Long rows;

        List<Map<String, @Nullable String>> result = List.of();

        @Nullable
        String error;

        @Nullable
        Wait wait;

        boolean waitTold;

        Draft(FanState sent, long at) {
            this.sent = sent;
            this.at = at;
        }

        /** A wait can change as a queue moves. The one that counts is the one that stood at the step's caption. */
        void see(FanState state) {
            if (!waitTold && state.blocked() != null) {
                wait = state.blocked();
            }
        }

        void finish(Event.StepFinished step) {
            rows = step.rows() < 0 ? null : step.rows();
            if (step.rows() > 0 && !step.first().isEmpty()) {
                result = List.of(new LinkedHashMap<>(step.first()));
            }
        }

        StepReport report(History history) {
            Waited waited = wait == null
                    ? null
                    : new Waited(wait.blockers(), history.at(at).nameOf(wait.target()), wait.inferred());
            return new StepReport(sent.fan(), sent.scriptLine().text(), rows, result, error, waited);
        }
    }

    /** In the order sent. */
    public static List<StepReport> all(History history) {
        Set<String> named = Set.copyOf(history.last().namedFans());
        List<Draft> steps = new ArrayList<>();
        Map<String, Draft> latest = new HashMap<>();
        for (Entry entry : named.isEmpty() ? List.<Entry>of() : history.trace().from(0)) {
            Event event = entry.event();
            if (event instanceof Event.StepStarted step && named.contains(step.fan())) {
                Draft draft = new Draft(history.fan(step.fan()).at(entry.at()).orElseThrow(), entry.at());
                steps.add(draft);
                latest.put(step.fan(), draft);
            } else if (event instanceof Event.StepFinished step) {
                Optional.ofNullable(latest.get(step.fan())).ifPresent(draft -> draft.finish(step));
            } else if (event instanceof Event.RowsRead read) {
                Optional.ofNullable(latest.get(read.fan())).ifPresent(draft -> draft.result = rows(read));
            } else if (event instanceof Event.StepFailed failed) {
                Optional.ofNullable(latest.get(failed.fan())).ifPresent(draft -> draft.error = failed.code());
            } else if (event instanceof Event.LocksSeen) {
                latest.forEach((fan, draft) -> history.fan(fan).at(entry.at()).ifPresent(draft::see));
            } else if (event instanceof Event.Beat) {
                latest.values().forEach(draft -> draft.waitTold = draft.wait != null);
            } else if (event instanceof Event.CycleReported cycle) {
                cycle.waits()
                        .forEach(wait -> Optional.ofNullable(latest.get(wait.waiter()))
                                .filter(draft -> draft.wait == null)
                                .ifPresent(draft -> draft.wait = wait));
            }
        }
        return steps.stream().map(draft -> draft.report(history)).toList();
    }

    private static List<Map<String, @Nullable String>> rows(Event.RowsRead read) {
        List<Map<String, @Nullable String>> rows = new ArrayList<>();
        for (List<Event.RowsRead.Cell> cells : read.rows()) {
            Map<String, @Nullable String> row = new LinkedHashMap<>();
            for (int i = 0; i < cells.size(); i++) {
                String name = read.columns().get(i);
                for (int copy = 2; row.containsKey(name); copy++) {
                    name = read.columns().get(i) + " (" + copy + ")";
                }
                row.put(name, cells.get(i).text());
            }
            rows.add(row);
        }
        return rows;
    }
}
