package seatrace.race;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import seatrace.race.fans.FanView;
import seatrace.scenario.Cue;
import seatrace.scenario.script.Action;
import seatrace.trace.history.Moment;

/** One order of a scenario's steps, chosen move by move, with nobody watching and no words. */
public final class Trial {
    /** A look at the locks costs more than most steps, so a step gets this long to finish before we ask. */
    private static final Duration GRACE = Duration.ofMillis(3);

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(20);

    private final Race race;
    private final Director director;

    private final boolean hasHolds;

    Trial(Race race) {
        this.race = race;
        director = new Director(race);
        hasHolds = race.scenario().scripts().stream()
                .anyMatch(script -> script.reads("now")
                        || script.reads("hold_until")
                        || script.does(Action.Redis.class::isInstance));
    }

    /** A step for each fan who can take one, and the end of the next hold. None when the race is over. */
    public List<Cue> moves() {
        while (director.fans().noneMatch(FanView::canStep)) {
            if (director.fans().allMatch(FanView::hasEnded)) {
                return List.of();
            }
            director.awaitServer();
            settle();
        }
        List<Cue> moves = new ArrayList<>();
        director.fans().filter(FanView::canStep).forEach(fan -> moves.add(new Cue.ForFan(Cue.Verb.STEP, fan.name())));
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

    /** Returns when the server has answered the step or reported it blocked, and has broken any cycle. */
    public void take(Cue move) {
        if (move instanceof Cue.MoveClock clock) {
            race.recorder().moveClock(clock.by());
        } else {
            race.step(((Cue.ForFan) move).fan());
            settle();
        }
    }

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
        return now().history().header().database().deadlockTimeoutMillis() == 0
                || now().history().deadlocks().upTo(Long.MAX_VALUE).stream()
                        .allMatch(deadlock -> !deadlock.reported()
                                && deadlock.cycle().stream()
                                        .min(Comparator.comparingLong(
                                                edge -> edge.cause().since()))
                                        .filter(first -> first.waiter().equals(deadlock.victim()))
                                        .isPresent());
    }

    public String clientCommand() {
        return race.clientCommand();
    }
}
