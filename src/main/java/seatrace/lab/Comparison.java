package seatrace.lab;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import seatrace.io.BadInputException;
import seatrace.io.Words;
import seatrace.scenario.Crowd;
import seatrace.scenario.Engine;
import seatrace.scenario.Lesson;
import seatrace.scenario.Scenario;
import seatrace.scenario.files.Contenders;
import seatrace.scenario.files.Library;
import seatrace.scenario.script.Action;
import seatrace.scenario.script.Script;
import seatrace.trace.Spread;
import seatrace.trace.history.History;

/**
 * One crowd under several strategies.
 *
 * @param unrealisticSettings the settings that make the figures unlike a real sale's
 */
public record Comparison(String title, List<Result> results, int repeats, List<String> unrealisticSettings) {
    public static final int MAX_ENTRANTS = Contenders.MOST;
    public static final int MAX_REPEATS = 20;

    /** A strategy to run. */
    public record Entrant(String label, Scenario scenario) {
        public static Entrant of(Lesson.Variant variant) {
            return new Entrant(variant.shownLabel(), variant.scenario());
        }

        public Entrant on(Engine engine) {
            return new Entrant(
                    (label.equals(Lesson.Variant.UNLABELLED) ? "" : label + ", ") + engine.product(),
                    Library.on(scenario, engine));
        }

        /** Everybody in {@code base} runs {@code script}. */
        public static Entrant of(Scenario base, Script script) {
            return of(Contenders.running(base, script));
        }
    }

    /** {@code replay} is the first of its runs. */
    public record Result(String label, Map<Measure, Spread> figures, History replay) {
        public Spread figure(Measure measure) {
            return requireNonNull(figures.get(measure));
        }
    }

    /** The strategies take turns, so that a machine which speeds up or slows down favours none. */
    public static Comparison run(Runs runs, List<Entrant> entrants, int repeats, Consumer<String> progress) {
        requireSensible(entrants, repeats);
        List<History> replays = new ArrayList<>();
        Set<String> unrealistic = new LinkedHashSet<>();
        List<Map<Measure, Double>> all = new ArrayList<>();
        for (int i = 0; i < entrants.size() * repeats; i++) {
            Entrant entrant = entrants.get(i % entrants.size());
            progress.accept("Run " + (i + 1) + " of " + entrants.size() * repeats + ": " + entrant.label());
            Runs.Played played = runs.play(entrant.scenario());
            all.add(Stream.of(Measure.values())
                    .collect(Collectors.toMap(measure -> measure, measure -> measure.of(played))));
            unrealistic.addAll(played.unsafeSpeedSettings());
            if (i < entrants.size()) {
                replays.add(played.history());
            }
        }
        List<Result> results = IntStream.range(0, entrants.size())
                .mapToObj(i -> {
                    Map<Measure, Spread> figures = new EnumMap<>(Measure.class);
                    for (Measure measure : Measure.values()) {
                        figures.put(
                                measure,
                                Spread.of(IntStream.range(0, repeats)
                                        .mapToDouble(repeat -> requireNonNull(all.get(repeat * entrants.size() + i)
                                                .get(measure)))));
                    }
                    return new Result(entrants.get(i).label(), figures, replays.get(i));
                })
                .toList();
        entrants.stream().flatMap(entrant -> delays(entrant.scenario())).forEach(unrealistic::add);
        return new Comparison(entrants.get(0).scenario().story().title(), results, repeats, List.copyOf(unrealistic));
    }

    /** Named fans give the same figures each time, and a long crowd is too slow to repeat. */
    public static int usualRepeats(Scenario scenario) {
        Crowd crowd = scenario.crowd();
        return crowd == null || crowd.over().toSeconds() > 5 ? 1 : 3;
    }

    public static void requireSensible(List<Entrant> entrants, int repeats) {
        if (entrants.size() < 2 || entrants.size() > MAX_ENTRANTS) {
            throw new BadInputException("a comparison takes 2 to " + MAX_ENTRANTS
                    + " scripts or variants, and this has " + entrants.size());
        }
        if (repeats < 1 || repeats > MAX_REPEATS) {
            throw new BadInputException("a comparison repeats each run 1 to " + MAX_REPEATS + " times, not " + repeats);
        }
    }

    private static Stream<String> delays(Scenario scenario) {
        return scenario.scripts().stream()
                .flatMap(script -> script.lines().stream())
                .map(Script.Line::action)
                .flatMap(action -> action instanceof Action.Sleep sleep
                        ? Stream.of(sleep.length())
                        : action instanceof Action.Await ? Stream.of(":pay") : Stream.empty())
                .map(length -> length.startsWith(":")
                        ? length.substring(1) + " "
                                + scenario.vars().getOrDefault(length.substring(1), "set by the script")
                        : length)
                .map(delay -> "an injected delay (" + delay + ")");
    }

    public String footnote() {
        return footnote(
                " Latency counts from a fan's arrival. Lock waits are those that the server was seen to report.");
    }

    /** How many runs there were, then {@code more}, and then what flatters the figures. */
    public String footnote(String more) {
        return (repeats == 1 ? "One run each." : "Median of " + repeats + " runs, and their range.")
                + more
                + (unrealisticSettings.isEmpty()
                        ? ""
                        : " Settings unlike a real sale's: " + Words.list(unrealisticSettings) + ".");
    }

    public String stamp() {
        return results.stream()
                .map(Result::replay)
                .flatMap(run -> Stream.of(run.header().database().engine(), run.isolation()))
                .distinct()
                .sorted()
                .collect(Collectors.joining(" · "));
    }

    /** A row of headings, and a row for each strategy. */
    public List<List<Object>> table() {
        List<Object> headings = new ArrayList<>(List.of("strategy"));
        Stream.of(Measure.values())
                .forEach(measure ->
                        headings.addAll(List.of(measure.key(), measure.key() + "_min", measure.key() + "_max")));
        headings.addAll(List.of("repeats", "engine", "isolation", "flatters"));
        List<List<Object>> rows = new ArrayList<>(List.of(headings));
        for (Result result : results) {
            List<Object> row = new ArrayList<>(List.of(result.label()));
            result.figures()
                    .values()
                    .forEach(spread -> row.addAll(List.of(spread.median(), spread.least(), spread.most())));
            row.addAll(List.of(
                    repeats,
                    result.replay().header().database().engine(),
                    result.replay().isolation(),
                    String.join("; ", unrealisticSettings)));
            rows.add(row);
        }
        return rows;
    }
}
