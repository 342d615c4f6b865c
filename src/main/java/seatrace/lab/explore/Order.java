package seatrace.lab.explore;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import seatrace.engine.Errors;
import seatrace.io.Words;
import seatrace.race.Outcome;
import seatrace.scenario.Cue;
import seatrace.scenario.Expectation;
import seatrace.scenario.Scenario;
import seatrace.scenario.files.ScenarioWriter;
import seatrace.trace.Ending;
import seatrace.trace.Event;
import seatrace.trace.Grade;
import seatrace.trace.Header;
import seatrace.trace.Mishap;
import seatrace.trace.history.Moment;

/** One order of the fans' steps and how it came out; {@code why} is empty when it was fine. */
public record Order(List<Cue> moves, Grade grade, String why, Outcome outcome) {
    /** Fewest steps first, then fewest changes of fan. */
    static final Comparator<Order> SHORTEST = Comparator.comparingInt((Order order) -> order.moves.size())
            .thenComparingLong(Order::switches)
            .thenComparing(Order::words);

    private static final String EXPIRY = "a hold runs out";

    public boolean fails() {
        return grade != Grade.FINE;
    }

    public List<String> steps() {
        return moves.stream()
                .map(move -> move instanceof Cue.ForFan step ? step.fan() : EXPIRY)
                .toList();
    }

    public String words() {
        return String.join(", ", steps());
    }

    /** A letter for each step, and a plus where time passes. */
    public String initials() {
        return moves.stream()
                .map(move -> move instanceof Cue.ForFan step
                        ? Character.toString(step.fan().codePointAt(0))
                        : "+")
                .collect(Collectors.joining());
    }

    private long switches() {
        return IntStream.range(1, moves.size())
                .filter(i -> !moves.get(i).equals(moves.get(i - 1)))
                .count();
    }

    /** The scenario that was explored, in this order. */
    public Scenario in(Scenario explored) {
        return explored.withFans(explored.fans(), moves)
                .retold("Order " + initials(), "The order is " + Words.list(steps(), 14) + ".");
    }

    /** A scenario file that runs this order and expects it to come out the same way. */
    public String asFile(Scenario explored) {
        Map<String, Object> expect = new LinkedHashMap<>();
        expect.put("tickets", outcome.tickets());
        expect.put("oversold", outcome.oversold());
        expect.put("deadlocks", outcome.deadlocks());
        expect.put("violations", outcome.violations());
        expect.put("mishaps", outcome.mishaps());
        return ScenarioWriter.yaml(in(explored), expect);
    }

    /** {@code must} are a challenge's own conditions. */
    static Order judged(List<Cue> moves, Outcome outcome, Moment end, List<Expectation> must) {
        if (outcome.oversold() > 0) {
            return new Order(moves, Grade.OVERSOLD, "oversold, " + Words.list(outcome.oversales(), 2), outcome);
        }
        Optional<Event.FanEnded> mistaken =
                endings(end).filter(ended -> isMistake(ended, end)).findFirst();
        if (mistaken.isPresent()) {
            return new Order(moves, Grade.SCRIPT_ERROR, words(mistaken.get()), outcome);
        }
        List<String> broken = new ArrayList<>();
        outcome.violations().forEach((rule, count) -> {
            if (count > 0) {
                broken.add("breaks “" + rule + "”");
            }
        });
        // Another seat is what some scripts are for; a scenario that minds says so with a rule.
        end.mishaps().stream()
                .filter(mishap -> mishap.kind() != Mishap.Kind.OTHER_SEAT)
                .forEach(mishap -> broken.add(mishap.words()));
        if (!broken.isEmpty()) {
            return new Order(moves, Grade.RULE_BROKEN, broken.get(0), outcome);
        }
        if (outcome.deadlocks() > 0 || outcome.stalled() > 0) {
            return new Order(
                    moves, Grade.DEADLOCK, outcome.deadlocks() > 0 ? "a deadlock" : "the fans wait for ever", outcome);
        }
        // A fan whose hold ran out is rightly refused, and leaves the seat free.
        if (outcome.tickets() == 0 && outcome.expiries() == 0 && isForSale(end)) {
            return new Order(
                    moves, Grade.NOTHING_SOLD, "no ticket is issued though a seat was free" + firstFault(end), outcome);
        }
        return outcome.misses(must).stream()
                .findFirst()
                .map(miss -> new Order(
                        moves, Grade.RULE_BROKEN, miss.replaceFirst("^.*?:\\d+: ", "") + firstFault(end), outcome))
                .orElse(new Order(moves, Grade.FINE, "", outcome));
    }

    private static boolean isForSale(Moment end) {
        Moment start = end.history().at(end.history().start());
        Header header = end.history().header();
        List<String> wanted = end.namedFans().stream()
                .flatMap(fan -> end.fan(fan).orElseThrow().run().wants().stream())
                .toList();
        return (header.showsCounter() && end.openingStock() > 0)
                || (header.showsSeats()
                        && (wanted.isEmpty()
                                ? start.seatsThatAre(Moment.SeatState.FREE) > 0
                                : wanted.stream().anyMatch(seat -> start.state(seat) == Moment.SeatState.FREE)));
    }

    private static Stream<Event.FanEnded> endings(Moment end) {
        return end.namedFans().stream()
                .flatMap(fan -> end.fan(fan).orElseThrow().cause() instanceof Event.FanEnded ended
                        ? Stream.of(ended)
                        : Stream.empty());
    }

    private static boolean isMistake(Event.FanEnded ended, Moment end) {
        return ended.ending() == Ending.OUT_OF_STEPS
                || (ended.ending() == Ending.FAILED
                        && end.lastError(ended.fan())
                                .filter(error -> Errors.isMistake(error.code(), error.message()))
                                .isPresent());
    }

    private static String firstFault(Moment end) {
        return endings(end)
                .filter(ended -> !ended.detail().isEmpty())
                .findFirst()
                .map(ended -> "; " + words(ended))
                .orElse("");
    }

    private static String words(Event.FanEnded ended) {
        return ended.fan() + ": " + ended.detail();
    }
}
