package seatrace.race;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import seatrace.engine.Servers;
import seatrace.race.fans.Arrivals;
import seatrace.race.fans.Fan;
import seatrace.race.fans.FanScheduler;
import seatrace.scenario.Crowd;
import seatrace.scenario.Cue;
import seatrace.scenario.Scenario;
import seatrace.trace.Ending;
import seatrace.trace.Event;
import seatrace.trace.Fault;
import seatrace.trace.Trace;
import seatrace.trace.history.Moment;

/**
 * Plays a scenario: releases its crowd and steps its named fans in order. It sends one step, and goes on only when the
 * server has answered it or reported it blocked.
 */
public final class Director {
    /** How long fans may all be blocked, with nobody left to step, before the server's timers count as absent. */
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    private static final Duration GLANCE = Duration.ofMillis(2);

    private final Race race;
    private final FanScheduler floor;
    private final Scenario scenario;
    private final List<Fan> cast;
    private final List<Cue> cues;
    private int turn;
    private boolean begun;

    public Director(Race race) {
        this.race = race;
        floor = race.floor;
        scenario = race.scenario();
        cast = scenario.fans().stream()
                .map(plan -> floor.named(plan.name()).orElseThrow())
                .toList();
        cues = new ArrayList<>(scenario.order());
    }

    /** Opens, plays and closes a race. */
    public static Result run(Servers server, Scenario scenario) {
        try (Race race = Race.open(server, scenario)) {
            Outcome outcome = new Director(race).play(false);
            return new Result(outcome, race.trace());
        }
    }

    /** A race that has been played to its end. */
    public record Result(Outcome outcome, Trace trace) {}

    /** Plays to the end. When {@code attended}, a person may be what the crowd waits for, so it is never stalled. */
    public Outcome play(boolean attended) {
        playUntil(moment -> false);
        while (!floor.await(floor::isCrowdOver, Duration.ofMillis(100))) {
            if (!attended && floor.isStuck(race.observer.blocked())) {
                awaitServer();
            }
        }
        synchronized (race.narrator) {
            Outcome outcome = race.outcome();
            race.conclude(scenario.story().closing());
            return outcome;
        }
    }

    /** Steps the named fans until {@code enough} or their end, and leaves them where they stand. */
    public void playUntil(Predicate<Moment> enough) {
        race.setDirected(!cast.isEmpty());
        try {
            boolean more = true;
            while (more && !race.narrator.read(enough::test)) {
                more = next();
            }
        } finally {
            race.setDirected(false);
        }
    }

    /** After a move by hand: waits for the race to have {@code beats} beats, or for nothing more to be on its way. */
    public void awaitBeats(int beats) {
        BooleanSupplier reached =
                () -> race.narrator.read(now -> now.history().beats().size() >= beats);
        while (!reached.getAsBoolean()) {
            boolean asleep = floor.namedFans().stream().anyMatch(fan -> floor.status(fan) == Fan.Status.TIMED);
            if (!asleep && race.look() && !castIsInCycle()) {
                race.narrator.tell("");
                return;
            }
            floor.await(() -> false, GLANCE);
        }
    }

    /** Lets the crowd run until {@code micros} after its release, or its end. */
    public void awaitCrowd(long micros) {
        long left = race.narrator.read(now -> now.history().axis().afterElapsed(micros)) - race.now();
        floor.await(floor::isCrowdOver, Duration.ofNanos(1000 * Math.max(0, left)));
    }

    private boolean next() {
        if (!begun) {
            begun = true;
            if (!scenario.story().question().isEmpty()) {
                race.narrator.say(Event.Beat.Kind.QUESTION, scenario.story().question());
            }
            Crowd crowd = scenario.crowd();
            if (crowd != null) {
                floor.release(
                        Arrivals.of(
                                crowd,
                                scenario,
                                floor.namedFans().stream().map(Fan::name).collect(Collectors.toSet())),
                        crowd);
            }
            return true;
        }
        cues.removeIf(cue -> cue instanceof Cue.ForFan order && floor.status(fan(order)) == Fan.Status.ENDED);
        Optional<Cue> cue = cues.stream().filter(this::isDue).findFirst();
        if (cue.isPresent() && cue.get() instanceof Cue.Ask ask) {
            cues.remove(ask);
            race.narrator.say(Event.Beat.Kind.QUESTION, ask.question());
        } else if (castIsInCycle()) {
            do {
                settle();
            } while (castIsInCycle() && !floor.await(() -> false, GLANCE));
            beat("");
        } else if (cue.isPresent()) {
            follow(cue.get());
        } else if (cast.stream().anyMatch(this::canStep)) {
            Fan fan;
            do {
                fan = cast.get(turn++ % cast.size());
            } while (!canStep(fan));
            floor.step(fan);
            beat(fan.name());
        } else if (cast.stream().allMatch(fan -> floor.status(fan) == Fan.Status.ENDED)) {
            return false;
        } else if (cast.stream().anyMatch(this::isFrozen)) {
            cast.stream().filter(this::isFrozen).forEach(fan -> race.inflict(new Fault(Fault.Kind.WAKE, fan.name())));
            beat("");
        } else {
            awaitServer();
            beat("");
        }
        return true;
    }

    /** A blocked fan's step is put off, and later entries overtake it. */
    private boolean isDue(Cue cue) {
        return !(cue instanceof Cue.ForFan order && (order.verb() == Cue.Verb.STEP || order.verb() == Cue.Verb.FINISH))
                || canStep(fan(order));
    }

    private void follow(Cue cue) {
        if (!(cue instanceof Cue.ForFan order && order.verb() == Cue.Verb.FINISH)) {
            cues.remove(cue);
        }
        if (cue instanceof Cue.ForFan order) {
            Fan fan = fan(order);
            switch (order.verb()) {
                case STEP, FINISH -> floor.step(fan);
                case WAIT -> floor.await(() -> canStep(fan) || fan.status == Fan.Status.ENDED, PATIENCE);
                case LEAVE -> race.leave(fan.name());
                case CRASH -> race.inflict(new Fault(Fault.Kind.CRASH, fan.name()));
            }
            beat(fan.name());
            return;
        }
        if (cue instanceof Cue.InjectFault harm) {
            race.inflict(new Fault(Fault.Kind.valueOf(harm.kind().name()), harm.subject()));
            beat(harm.subject());
            return;
        }
        if (cue instanceof Cue.SetClock set) {
            race.recorder.setClock(set.time());
        } else if (cue instanceof Cue.MoveClock move) {
            race.recorder.moveClock(move.by());
        }
        race.tellTheTime();
        beat("");
    }

    /** Nobody can be stepped. Waits for anything to change, and ends the fans if nothing can or does. */
    void awaitServer() {
        long changes = floor.changes();
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!floor.await(
                () -> floor.changes() != changes || cast.stream().anyMatch(this::canStep), Duration.ofMillis(20))) {
            boolean onlyThePool = floor.isStuck(Set.of());
            if (onlyThePool || (System.nanoTime() > deadline && floor.isStuck(race.observer.blocked()))) {
                race.end(floor.closeDoors(), Ending.STALLED);
                return;
            }
        }
    }

    private void beat(String lead) {
        floor.await(() -> cast.stream().noneMatch(Fan::isBusy), GLANCE);
        settle();
        race.audit();
        race.narrator.tell(lead);
    }

    void settle() {

        while (true) {
            long changes = floor.namedChanges();
            boolean asleep = cast.stream().anyMatch(fan -> floor.status(fan) == Fan.Status.TIMED);
            if (!asleep && race.look() && changes == floor.namedChanges()) {
                return;
            }
            Set<String> blocked = race.observer.blocked();
            floor.await(() -> cast.stream().noneMatch(fan -> fan.isBusy() && !blocked.contains(fan.name())), GLANCE);
        }
    }

    boolean castIsInCycle() {
        return race.narrator.read(now -> now.graph().edges().stream()
                .anyMatch(edge -> edge.onCycle() && floor.named(edge.waiter()).isPresent()));
    }

    boolean canStep(Fan fan) {
        Fan.Status status = floor.status(fan);
        return !fan.frozen && (status == Fan.Status.READY || status == Fan.Status.PARKED);
    }

    private boolean isFrozen(Fan fan) {
        return floor.status(fan) != Fan.Status.ENDED && fan.frozen;
    }

    private Fan fan(Cue.ForFan order) {
        return cast.stream()
                .filter(fan -> fan.name().equals(order.fan()))
                .findFirst()
                .orElseThrow();
    }
}
