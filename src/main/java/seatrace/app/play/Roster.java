package seatrace.app.play;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import seatrace.scenario.FanPlan;
import seatrace.scenario.Scenario;
import seatrace.scenario.files.Library;
import seatrace.scenario.script.Script;
import seatrace.venue.Seat;
import seatrace.venue.Venue;

/** The fans that the user can play, each with its script and its seats. */
final class Roster {
    private static final List<String> NAMES = List.of("Ana", "Ben", "Cy", "Dev", "Eli", "Fay", "Gus", "Hal");

    private final Scenario scenario;
    private final Map<String, FanPlan> plans = new LinkedHashMap<>();

    /** The scenario's own fans, or two to start with. */
    Roster(Scenario scenario) {
        this.scenario = scenario;
        scenario.fans().forEach(this::put);
        growTo(2);
    }

    void growTo(int size) {
        while (plans.size() < size) {
            addFan();
        }
    }

    /** Returns the new fan's name. */
    String addFan() {
        String name = NAMES.stream()
                .filter(candidate -> !plans.containsKey(candidate))
                .findFirst()
                .orElseThrow();
        put(new FanPlan(name, List.of(), scenario.leadScript(), scenario.vars()));
        return name;
    }

    void put(FanPlan plan) {
        plans.put(plan.name(), plan);
    }

    List<String> names() {
        return List.copyOf(plans.keySet());
    }

    Optional<FanPlan> plan(String name) {
        return Optional.ofNullable(plans.get(name));
    }

    /** The scenario's own scripts, then the built-in ones if it has the tables that they sell from. */
    List<Script> scripts(boolean sellsTickets) {
        Map<String, Script> scripts = new LinkedHashMap<>();
        Stream.of(
                        plans.values().stream().map(FanPlan::script),
                        scenario.fans().stream().map(FanPlan::script),
                        Library.scripts().stream()
                                .filter(script -> sellsTickets)
                                .map(script -> Library.forEngine(
                                        script, scenario.database().engine())))
                .flatMap(Function.identity())
                .forEach(script -> scripts.putIfAbsent(script.name(), script));
        return List.copyOf(scripts.values());
    }

    /** Plans for the seats that were {@code picked} under another strategy, so that the same fans still clash. */
    List<FanPlan> carry(Map<String, List<String>> picked) {
        List<FanPlan> carried = new ArrayList<>();
        for (FanPlan plan : plans.values()) {
            List<String> seats = picked.getOrDefault(plan.name(), List.of());
            if (!seats.isEmpty() && seats.stream().allMatch(scenario.venue()::has)) {
                List<String> wants =
                        plan.script().wantsPair() ? pair(seats, carried) : List.of(mostWanted(seats, picked));
                carried.add(new FanPlan(plan.name(), wants, plan.script(), plan.vars()));
            }
        }
        return carried;
    }

    /** One seat gains its neighbour. A second fan who wants the same two takes them from the other end. */
    private List<String> pair(List<String> seats, List<FanPlan> earlier) {
        if (seats.size() > 1) {
            return seats;
        }
        Venue venue = scenario.venue();
        Seat seat = venue.find(seats.get(0)).orElseThrow();
        Seat right = venue.next(seat, 1, 0);
        String neighbour = (right.equals(seat) ? venue.next(seat, -1, 0) : right).id();
        List<String> pair = List.of(seat.id(), neighbour);
        return earlier.stream().anyMatch(plan -> plan.wants().equals(pair)) ? List.of(neighbour, seat.id()) : pair;
    }

    private String mostWanted(List<String> seats, Map<String, List<String>> picked) {
        ToLongFunction<String> rivals = seat ->
                picked.values().stream().filter(wants -> wants.contains(seat)).count();
        return Collections.min(
                seats, Comparator.comparingLong(rivals).reversed().thenComparingInt(scenario.venue()::indexOf));
    }
}
