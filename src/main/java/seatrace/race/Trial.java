package seatrace.race;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import seatrace.race.fans.Fan;
import seatrace.scenario.Cue;
import seatrace.trace.history.Moment;

/** One order of a scenario's steps, chosen move by move, with nobody watching and no words. */
public final class Trial {
    /** A look at the locks costs more than most steps, so a step gets this long to finish before we ask. */
    private static final Duration GRACE = Duration.ofMillis(3);

    private static final Duration GLANCE = Duration.ofMillis(20);

    private final Race race;
    private final Director director;
    private final List<Fan> cast;
    private final boolean hasHolds;

    Trial(Race race) {
        this.race = race;
        director = new Director(race);
        cast = race.floor.namedFans();
        String sql = race.scenario().scriptText();
        hasHolds = sql.contains(":now") || sql.contains(":hold_until") || sql.contains("\\redis");
    }

    /** A step for each fan who can take one, and the end of the next hold. None when the race is over. */
    public List<Cue> moves() {
        while (cast.stream().noneMatch(director::canStep)) {
            if (cast.stream().allMatch(fan -> race.floor.status(fan) == Fan.Status.ENDED)) {
                return List.of();
            }
            director.awaitServer();
            settle();
        }
        List<Cue> moves = new ArrayList<>();
        cast.stream().filter(director::canStep).forEach(fan -> moves.add(new Cue.ForFan(Cue.Verb.STEP, fan.name())));
        if (race.hasOutposts()) {
            director.settle();
        }
        if (hasHolds) {
            race.tell(race.observer::readRows);
            // A whole second past it, so that "<" and "<=" agree and the move is the same in every run.
            race.observer.nextExpiry().stream()
                    .map(until -> Math.round((until - race.recorder.clock()) / 1000.0) + 1)
                    .filter(seconds -> seconds <= Duration.ofDays(1).toSeconds())
                    .forEach(seconds -> moves.add(new Cue.MoveClock(Duration.ofSeconds(seconds))));
        }
        return moves;
    }

    /** Returns when the server has answered the step or reported it blocked, and has broken any cycle. */
    public void take(Cue move) {
        if (move instanceof Cue.MoveClock clock) {
            race.recorder.moveClock(clock.by());
        } else {
            race.step(((Cue.ForFan) move).fan());
            settle();
        }
    }

    private void settle() {
        Set<String> blocked = race.observer.blocked();
        race.floor.await(() -> cast.stream().noneMatch(fan -> fan.isBusy() && !blocked.contains(fan.name())), GRACE);
        if (race.floor.await(() -> cast.stream().anyMatch(Fan::isBusy), Duration.ZERO)) {
            director.settle();
            while (director.castIsInCycle()) {
                long changes = race.floor.namedChanges();
                race.floor.await(() -> race.floor.namedChanges() != changes, GLANCE);
                director.settle();
            }
        }
    }

    public Outcome outcome() {
        race.tell(race.observer::readRows);
        return race.judge();
    }

    /** The race as it stands. */
    public Moment now() {
        return race.narrator.read(now -> now);
    }

    /**
     * Whether the deadlocks went as they do at the server's usual pace, where the fan who waited first is aborted. A
     * hastened detector can come to that fan before the cycle has closed.
     */
    public boolean isTypical() {
        return now().history().header().deadlockTimeoutMillis() == 0
                || now().history().deadlocks().upTo(Long.MAX_VALUE).stream()
                        .allMatch(deadlock -> deadlock.cycle().stream()
                                .min(Comparator.comparingLong(
                                        edge -> edge.cause().since()))
                                .filter(first -> first.waiter().equals(deadlock.victim()))
                                .isPresent());
    }

    public String clientCommand() {
        return race.clientCommand();
    }
}
