package seatrace.race;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import seatrace.engine.DatabaseProbe;
import seatrace.engine.TableInfo;
import seatrace.race.fans.FanListener;
import seatrace.race.fans.FanView;
import seatrace.scenario.Cue;
import seatrace.scenario.script.Action;
import seatrace.trace.Event;
import seatrace.trace.Series;
import seatrace.trace.history.FanState;
import seatrace.trace.history.History;
import seatrace.trace.history.Moment;

/** One order of a scenario's steps, chosen move by move, with nobody watching and no words. */
public final class Trial {
    /** A look at the locks costs more than most steps, so a step gets this long to finish before we ask. */
    private static final Duration GRACE = Duration.ofMillis(3);

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(20);

    private final Race race;
    private final Director director;

    private final TrialLog log;
    private final boolean hasHolds;

    Trial(Race race, TrialLog log) {
        this.race = race;
        this.log = log;
        director = new Director(race);
        hasHolds = race.scenario().scripts().stream()
                .anyMatch(script -> script.reads("now")
                        || script.reads("hold_until")
                        || script.does(Action.Redis.class::isInstance));
    }

    /** A step for each fan who can take one, and the end of the next hold. None when the race is over. */
    public List<Cue> moves() {
        race.launchPrograms();
        while (director.fans().noneMatch(FanView::canStep)) {
            if (director.fans().allMatch(FanView::hasEnded)) {
                return List.of();
            }
            director.awaitServer();
            settle();
        }
        List<Cue> moves = new ArrayList<>();
        List<String> ready =
                director.fans().filter(FanView::canStep).map(FanView::name).toList();
        // A fan that polls in a loop gives way, or there would be no end of orders.
        boolean allSpin = ready.stream().allMatch(log::isSpinning);
        ready.stream()
                .filter(fan -> allSpin || !log.isSpinning(fan))
                .forEach(fan -> moves.add(new Cue.ForFan(Cue.Verb.STEP, fan)));
        if (!race.database().auxiliaries().isEmpty()) {
            director.settle();
        }
        if (hasHolds) {
            race.observer().readRows();
            // A whole second past it, so that "<" and "<=" agree and the move is the same in every run.
            race.observer().nextExpiry().stream()
                    .map(until -> Math.round((until - race.recorder().clock()) / 1000.0) + 1)
                    .filter(seconds -> seconds <= Duration.ofDays(1).toSeconds())
                    .forEach(seconds -> moves.add(new Cue.MoveClock(Duration.ofSeconds(seconds))));
        }
        return moves;
    }

    /**
     * Returns when the server has answered the step or reported it blocked, and has broken any cycle. The result is the step's
     * statements if it was uneventful: nobody waited before or after it, and nothing failed or was rolled back.
     */
    public Optional<List<FanListener.Ran>> take(Cue move) {
        if (move instanceof Cue.MoveClock clock) {
            race.recorder().moveClock(clock.by());
            return Optional.empty();
        }
        boolean waitedBefore = isAnybodyWaiting();
        race.step(((Cue.ForFan) move).fan());
        settle();
        return log.take().filter(ran -> !waitedBefore && !isAnybodyWaiting());
    }

    private boolean isAnybodyWaiting() {
        return director.fans().anyMatch(fan -> !fan.canStep() && !fan.hasEnded());
    }

    /** The fan takes no part in this trial. */
    public void leaveOut(String fan) {
        race.leave(fan);
        settle();
    }

    public boolean hasCommitted(String fan) {
        return log.hasCommitted(fan);
    }

    /** Every table, drawn or not. Call it after {@link #outcome}. */
    public List<TableContents> tables() {
        DatabaseProbe probe = race.database().probe();
        try {
            Map<String, List<Map<String, @Nullable String>>> rows =
                    probe.read(probe.tables().keySet(), Set.of()).tables();
            return probe.tables().values().stream()
                    .map(table -> new TableContents(table, rows.getOrDefault(table.name(), List.of())))
                    .toList();
        } catch (SQLException e) {
            throw race.database().failure(e);
        }
    }

    /** A table and its rows, with NULL as null. */
    public record TableContents(TableInfo table, List<Map<String, @Nullable String>> rows) {}

    private void settle() {
        director.awaitUnblockedFans(GRACE);
        if (director.fans().anyMatch(fan -> fan.status().isBusy())) {
            director.settle();
            while (director.isNamedFanInCycle()) {
                long changes = race.scheduler().watchedChanges();
                race.scheduler().await(() -> race.scheduler().watchedChanges() != changes, BETWEEN_LOOKS);
                director.settle();
            }
        }
    }

    public Outcome outcome() {
        race.observer().readRows();
        return race.judge();
    }

    /** The race as it stands. */
    public Moment now() {
        return race.narrator().read(now -> now);
    }

    /**
     * Whether the deadlocks went as they do at the server's usual pace, where the fan who waited first is aborted. With a
     * shortened deadlock_timeout the server can check that fan before the cycle has closed.
     */
    public boolean isTypical() {
        History history = now().history();
        long timeout = 1000 * history.header().database().deadlockTimeoutMillis();
        return timeout == 0
                || history.deadlocks().upTo(Long.MAX_VALUE).stream().allMatch(deadlock -> {
                    Series<FanState> states = history.fan(deadlock.victim());
                    int sent = states.countAt(deadlock.at()) - 1;
                    while (!(states.get(sent).cause() instanceof Event.StepStarted)) {
                        sent--;
                    }
                    // Some cycles are refused at once, with no timeout involved.
                    return deadlock.at() - states.time(sent) < timeout
                            || (!deadlock.reported()
                                    && deadlock.cycle().stream()
                                            .min(Comparator.comparingLong(
                                                    edge -> edge.cause().since()))
                                            .filter(first -> first.waiter().equals(deadlock.victim()))
                                            .isPresent());
                });
    }

    public String clientCommand() {
        return race.clientCommand();
    }
}
