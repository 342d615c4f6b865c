package seatrace.race;

import java.util.List;
import java.util.Map;
import seatrace.scenario.Expectation;

/**
 * How a race came out. Tickets, violations and values are the rows' answer; the rest is counted from the trace.
 *
 * @param waits statements that the server reported blocked when we looked
 * @param seconds from the first step or the crowd's release to the last fan's end
 */
public record Outcome(
        String engine,
        String schema,
        int fans,
        long tickets,
        long oversold,
        List<String> oversales,
        Map<String, Long> violations,
        Map<String, Integer> mishaps,
        Map<String, String> values,
        int attempts,
        int retries,
        int waits,
        int deadlocks,
        int expiries,
        int stalled,
        Map<String, Integer> effects,
        Map<String, Integer> errors,
        double seconds) {

    /** One message for each expectation that does not hold. */
    public List<String> misses(List<Expectation> expect) {
        return expect.stream()
                .flatMap(expectation -> expectation.miss(figure(expectation.field())).stream())
                .toList();
    }

    private double figure(String field) {
        String value = values.get(field);
        if (value != null) {
            return value.matches("-?\\d+(\\.\\d+)?")
                    ? Double.parseDouble(value)
                    : value.equals("t") ? 1 : value.equals("f") ? 0 : Double.NaN;
        }
        String[] path = field.split("\\.", 2);
        return switch (path[0]) {
            case "fans" -> fans;
            case "tickets" -> (double) tickets;
            case "oversold" -> (double) oversold;
            case "attempts" -> attempts;
            case "retries" -> retries;
            case "waits" -> waits;
            case "deadlocks" -> deadlocks;
            case "expiries" -> expiries;
            case "stalled" -> stalled;
            case "seconds" -> seconds;
            case "violations" -> tally(violations, path);
            case "mishaps" -> tally(mishaps, path);
            case "effects" -> tally(effects, path);
            case "errors" -> tally(errors, path);
            default -> throw new IllegalArgumentException(field);
        };
    }

    private static double tally(Map<String, ? extends Number> counts, String[] path) {
        return counts.entrySet().stream()
                .filter(count -> path.length == 1 || count.getKey().equals(path[1]))
                .mapToDouble(count -> count.getValue().doubleValue())
                .sum();
    }
}
