package seatrace.lab.explore;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import seatrace.engine.launch.Servers;
import seatrace.race.Outcome;
import seatrace.race.Trial;
import seatrace.race.TrialRunner;
import seatrace.scenario.Cue;
import seatrace.scenario.FanPlan;
import seatrace.scenario.Scenario;

/** Plays whole trials on one schema. */
final class Player implements AutoCloseable {
    private static final int TRIES = 3;

    private final TrialRunner runner;
    private final Footprints footprints;
    private final List<String> fans;

    Player(Servers servers, Scenario scenario, Footprints footprints) {
        runner = new TrialRunner(servers, scenario);
        this.footprints = footprints;
        fans = scenario.fans().stream().map(FanPlan::name).toList();
    }

    /** Makes these moves, and then stays with each fan for as long as it can step. It leaves them if one is not on offer. */
    Played follow(List<Cue> beginning) {
        for (int tries = 1; ; tries++) {
            Played played = play(
                    fans,
                    0,
                    (steps, offered) -> Stream.concat(
                                    beginning.stream().skip(steps.size()).limit(1),
                                    steps.stream()
                                            .skip(Math.max(0, steps.size() - 1))
                                            .map(ServerRun.Step::move))
                            .filter(move -> offered.contains(move)
                                    && (move instanceof Cue.ForFan || steps.size() < beginning.size()))
                            .findFirst()
                            .orElse(offered.get(0)));
            if (tries == TRIES
                    || played.steps().stream()
                            .limit(beginning.size())
                            .map(ServerRun.Step::move)
                            .toList()
                            .equals(beginning)) {
                return played;
            }
        }
    }

    /** Runs just these fans, each to its end before the next. See {@link TrialRunner#begin(long)} for {@code counterStep}. */
    Played oneAtATime(List<String> order, long counterStep) {
        return play(
                order,
                counterStep,
                (steps, offered) -> order.stream()
                        .<Cue>map(fan -> new Cue.ForFan(Cue.Verb.STEP, fan))
                        .filter(offered::contains)
                        .findFirst()
                        .orElseThrow());
    }

    /** A trial whose deadlock the machine's own timing has upset is run again. */
    private Played play(
            List<String> taking, long counterStep, BiFunction<List<ServerRun.Step>, List<Cue>, Cue> choice) {
        for (int tries = 1; ; tries++) {
            Trial trial = runner.begin(counterStep);
            fans.stream().filter(fan -> !taking.contains(fan)).forEach(trial::leaveOut);
            List<ServerRun.Step> steps = new ArrayList<>();
            for (List<Cue> offered = trial.moves(); !offered.isEmpty(); offered = trial.moves()) {
                Cue move = choice.apply(steps, offered);
                steps.add(new ServerRun.Step(offered, move, footprints.of(trial.take(move))));
            }
            if (trial.isTypical() || (tries % TRIES == 0 && !runner.slowDetector())) {
                Outcome outcome = trial.outcome();
                return new Played(
                        steps,
                        outcome,
                        trial.now(),
                        outcome.stopped().isEmpty() ? trial.tables() : List.of(),
                        fans.stream().filter(trial::hasCommitted).collect(Collectors.toSet()));
            }
        }
    }

    /** From any thread. */
    void interrupt() {
        runner.interrupt();
    }

    @Override
    public void close() {
        runner.close();
    }
}
