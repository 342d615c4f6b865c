package seatrace.race.fans;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import seatrace.race.setup.Recorder;
import seatrace.scenario.Crowd;
import seatrace.trace.Event;

/** Sets a crowd's pace: when each is due, the waiting room, backoff, rounds and pauses. The {@link FanScheduler}'s monitor guards it. */
final class CrowdPacer {
    private static final long TICK = 1_000_000;
    private static final long LONGEST_BACKOFF_MICROS = 200_000;
    /** So that fans who are in get a turn while a great many more are due. */
    private static final int MOST_AT_ONCE = 200;

    private final FanScheduler floor;
    private final Timers timers;
    private final Recorder recorder;
    private final SplittableRandom jitter = new SplittableRandom(1);
    private final List<Fan> heldByPause = new ArrayList<>();
    private final Deque<Fan> room = new ArrayDeque<>();
    private final List<Fan> awaitingRound = new ArrayList<>();
    private Deque<Arrivals.Arrival> toCome = new ArrayDeque<>();
    private Crowd.Behaviour manner = Crowd.Behaviour.USUAL;
    private long start;
    private boolean gateBusy;
    private boolean paused;
    private int inside;

    CrowdPacer(FanScheduler floor, Timers timers, Recorder recorder) {
        this.floor = floor;
        this.timers = timers;
        this.recorder = recorder;
    }

    void open(List<Arrivals.Arrival> arrivals, Crowd crowd) {
        toCome = new ArrayDeque<>(arrivals);
        manner = crowd.behaviour();
        recorder.record(new Event.CrowdReleased(arrivals.size(), crowd.over().toMillis()));
        start = timers.now();
        timers.at(start, this::letIn);
    }

    private void letIn() {
        synchronized (floor) {
            long now = timers.now() - start;
            for (int i = 0;
                    i < MOST_AT_ONCE && !toCome.isEmpty() && toCome.element().nanos() <= now;
                    i++) {
                Arrivals.Arrival arrival = toCome.remove();
                Fan fan = new Fan(arrival.plan(), false, true, arrival.walksAway());
                inside++;
                floor.register(fan, (timers.now() - start - arrival.nanos()) / 1000);
                if (manner.admit() == 0 || fan.plan.wants().isEmpty()) {
                    floor.begin(fan);
                } else {
                    fan.status = Fan.Status.TIMED;
                    recorder.record(new Event.Roomed(fan.name(), true));
                    room.add(fan);
                }
            }
            admit();
            if (!toCome.isEmpty()) {
                timers.at(start + (toCome.element().nanos() / TICK + 1) * TICK, this::letIn);
            }
        }
    }

    /** The gate counts from when it last opened, so a slow machine never makes up for lost time with a burst. */
    private void admit() {
        if (gateBusy || room.isEmpty()) {
            return;
        }
        Fan fan = room.remove();
        recorder.record(new Event.Roomed(fan.name(), false));
        floor.begin(fan);
        gateBusy = true;
        timers.after(Duration.ofSeconds(1).dividedBy(manner.admit()), () -> {
            synchronized (floor) {
                gateBusy = false;
                admit();
            }
        });
    }

    boolean backsOff(Fan fan) {
        return fan.named || manner.pace() == Crowd.Pace.BACKOFF;
    }

    Duration backoff(Fan fan) {
        return Duration.ofNanos(
                1000 * jitter.nextLong(Math.min(LONGEST_BACKOFF_MICROS, 1000L << Math.min(fan.attempt, 20))));
    }

    void pause(boolean pause) {
        paused = pause;
        timers.pause(pause);
        List<Fan> held = List.copyOf(heldByPause);
        heldByPause.clear();
        held.forEach(floor::step);
    }

    /** Returns whether the fan must wait for the end of a pause, which then steps it. */
    boolean pauses(Fan fan) {
        return paused && !fan.named && heldByPause.add(fan);
    }

    /** Returns whether the fan must wait for the next round, which then steps it. */
    boolean holds(Fan fan) {
        if (fan.named || manner.pace() != Crowd.Pace.LOCK_STEP || !fan.sessions.isEmpty()) {
            return false;
        }
        awaitingRound.add(fan);
        nextRound();
        return true;
    }

    void left() {
        inside--;
        nextRound();
    }

    private void nextRound() {
        if (toCome.isEmpty() && inside > 0 && awaitingRound.size() == inside) {
            List<Fan> round = List.copyOf(awaitingRound);
            awaitingRound.clear();
            round.forEach(floor::step);
        }
    }

    boolean areAllIn() {
        return toCome.isEmpty();
    }

    boolean isOver() {
        return toCome.isEmpty() && inside == 0;
    }

    void close() {
        toCome.clear();
        room.clear();
        awaitingRound.clear();
        timers.clear();
    }
}
