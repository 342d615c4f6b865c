package seatrace.race.story;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import seatrace.io.Words;
import seatrace.trace.history.Count;
import seatrace.trace.history.Moment;

/** The verdict as one sentence. */
final class VerdictWords {
    private VerdictWords() {}

    static String of(Moment end, boolean scriptsSell) {
        List<String> parts = new ArrayList<>();
        boolean sale = end.count(Count.TICKETS) > 0 || scriptsSell;
        if (sale) {
            parts.add(tickets(end));
        }
        Map<String, Long> rules = end.audit().violations();
        List<String> broken = rules.keySet().stream()
                .filter(rule -> rules.getOrDefault(rule, 0L) > 0)
                .map(rule -> "“" + rule + "”")
                .toList();
        if (!broken.isEmpty()) {
            parts.add(Words.list(broken, 2) + " broken");
        } else if (!rules.isEmpty()) {
            parts.add(rules.size() == 1 ? "“" + rules.keySet().iterator().next() + "” kept" : "every rule kept");
        }
        if (!sale) {
            end.audit().values().entrySet().stream()
                    .limit(2)
                    .forEach(value -> parts.add(value.getKey() + ": " + value.getValue()));
        }
        List<String> effects = end.effects().entrySet().stream()
                .map(effect -> Words.count(effect.getValue(), effect.getKey()))
                .toList();
        return (parts.isEmpty()
                        ? "Every fan has finished"
                        : "The rows show " + String.join(sale ? ", and " : "; ", parts))
                + end.mishaps().stream()
                        .limit(1)
                        .map(mishap -> "; " + mishap.words())
                        .collect(Collectors.joining())
                + cost(end) + (effects.isEmpty() ? "" : "; outside the database, " + Words.list(effects)) + ".";
    }

    private static String tickets(Moment end) {
        int tickets = end.count(Count.TICKETS);
        if (end.oversold() == 0) {
            return tickets == 0 ? "no ticket" : Words.count(tickets, "ticket") + ", none oversold";
        }
        List<String> oversales = end.oversales();
        return Words.count(tickets, "ticket") + ", " + Words.number(end.oversold()) + " too many (" + oversales.get(0)
                + (oversales.size() > 1 ? ", and " + Words.count(oversales.size() - 1L, "more seat") : "") + ")";
    }

    /** Of a crowd that sent far more than it sold. */
    private static String cost(Moment end) {
        int writes = end.count(Count.WRITES);
        if (end.crowd() == 0
                || end.oversold() > 0
                || !end.mishaps().isEmpty()
                || writes <= 2.5 * end.count(Count.TICKETS)) {
            return "";
        }
        int most = end.history().mostAttempts();
        return "; it took " + Words.count(writes, "write")
                + (most > 1 ? ", and one fan needed " + most + " attempts" : "");
    }
}
