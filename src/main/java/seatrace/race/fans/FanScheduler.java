package seatrace.race.fans;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import seatrace.engine.DbSession;
import seatrace.io.BadInputException;
import seatrace.io.Threads;
import seatrace.race.setup.RaceDatabase;
import seatrace.race.setup.Recorder;
import seatrace.scenario.Crowd;
import seatrace.scenario.script.Action;
import seatrace.scenario.script.Script;
import seatrace.trace.Ending;
import seatrace.trace.Event;

/**
 * Moves fans from status to status. A step runs on a worker, outside this monitor, so a blocked fan holds up nobody
 * except through the database and the pool.
 */
public final class FanScheduler implements AutoCloseable {

    private final Recorder recorder;
    private final ScriptedFan runner;
    private final FanVariables variables;

    private final ConnectionLeases leases;

    private final Workers workers;
    private final CrowdPacer doors;
    private final Timers crowdTimers = new Timers(this::fail);
    private final Timers namedTimers = new Timers(this::fail);

    private final Map<String, Fan> named = new LinkedHashMap<>();
    private final Set<Fan> active = new LinkedHashSet<>();
    private final Map<String, Script> loaded = new HashMap<>();

    private long changes;
    private long namedChanges;

    private boolean hurried;
    private @Nullable RuntimeException failure;

    public FanScheduler(Recorder recorder, ScriptedFan runner, FanVariables variables, RaceDatabase rig) {
        this.recorder = recorder;
        this.runner = runner;
        this.variables = variables;

        int size = recorder.trace().header().pool();
        leases = new ConnectionLeases(rig, size, recorder);
        // Only a fan with a connection can block, so one more worker than connections is always enough.
        workers = new Workers(size + 1, this::fail);
        doors = new CrowdPacer(this, crowdTimers, recorder);
    }

    public synchronized void load(Script script) {
        if (!script.equals(loaded.put(script.name(), script))) {
            recorder.record(StatementClassifier.describe(script));
        }
    }

    public synchronized void enter(Fan fan) {
        register(fan, 0);
        begin(fan);
    }

    synchronized void register(Fan fan, long lateMicros) {
        load(fan.script);
        recorder.record(new Event.FanArrived(fan.name(), fan.named, fan.script.name(), fan.plan.wants(), lateMicros));
        active.add(fan);
        if (fan.named) {
            named.put(fan.name(), fan);
        }
    }

    synchronized void begin(Fan fan) {
        runner.runToStep(fan);
        rest(fan);
    }

    public synchronized void release(List<Arrivals.Arrival> arrivals, Crowd crowd) {
        doors.open(arrivals, crowd);
    }

    /** Starts the fan's next step, if it stands before one. */
    public synchronized boolean step(Fan fan) {
        if (fan.doom != null
                || failure != null
                || (fan.status != Fan.Status.READY && fan.status != Fan.Status.PARKED)) {
            return false;
        }
        Script.Line line = fan.line();
        if (fan.frozen) {
            fan.owesStep = true;
        } else if (doors.pauses(fan)) {
            return true;
        } else if (line.action() instanceof Action.Sleep sleep) {
            Duration length = variables.duration(fan, sleep.length(), line.place());
            runner.start(fan);
            after(fan, hurried ? Duration.ZERO : length, () -> work(fan, () -> runner.resume(fan)));
        } else if (line.action() instanceof Action.Prompt) {
            work(fan, () -> {
                fan.position++;
                runner.runToStep(fan);
            });
        } else if (line.action() instanceof Action.Redis command) {
            work(fan, () -> runner.runRedis(fan, command));
        } else if (line.action() instanceof Action.Await) {
            work(fan, () -> runner.resume(fan));
        } else if (fan.sessions.containsKey(fan.connection) || leases.reserve(fan)) {
            runSql(fan);
        } else {
            become(fan, Fan.Status.QUEUED);
        }
        return true;
    }

    /** Puts a statement into the fan's script just before its next step, and sends it. */
    public synchronized CompletableFuture<Reply> type(Fan fan, Script.Line statement) {
        if (fan.frozen) {
            throw new BadInputException(fan.name() + " is frozen.");
        }
        if (fan.status != Fan.Status.READY && fan.status != Fan.Status.PARKED) {
            throw new BadInputException(fan.name() + " is in the middle of a step. Wait for it, or cancel it.");
        }
        statement.reads().forEach(name -> variables.value(fan, name, statement.place()));
        CompletableFuture<Reply> reply = new CompletableFuture<>();
        fan.reply = reply;
        fan.hasTyped = true;
        fan.selfDriven = false;
        fan.script = fan.script.withLine(fan.position, statement, "typed by " + fan.name());
        load(fan.script);
        recorder.record(new Event.ScriptChanged(fan.name(), fan.script.name()));
        step(fan);
        return reply;
    }

    public synchronized void freeze(Fan fan, boolean frozen) {
        fan.frozen = frozen;
        if (!frozen && fan.owesStep) {
            fan.owesStep = false;
            step(fan);
        }
    }

    /** From now on a sleep is a step that takes no time. */
    public synchronized void hurry() {
        hurried = true;
    }

    public synchronized void drive(Fan fan, boolean selfDriven) {
        fan.selfDriven = selfDriven;
        if (selfDriven && fan.status == Fan.Status.READY) {
            step(fan);
        }
    }

    /** Rolls the fan back and ends it, unless it is in the middle of something. */
    public synchronized boolean leave(Fan fan) {
        boolean idle = fan.status == Fan.Status.READY || fan.status == Fan.Status.PARKED;
        if (idle) {
            work(fan, () -> runner.end(fan, Ending.WALKED_AWAY, ""));
        }
        return idle;
    }

    private void runSql(Fan fan) {
        work(fan, () -> {
            DbSession session =
                    fan.sessions.containsKey(fan.connection) ? fan.sessions.get(fan.connection) : connect(fan);
            if (fan.doom == null) {
                runner.runSql(fan, (Action.Sql) fan.line().action(), requireNonNull(session), this::leases);
            }
        });
    }

    private DbSession connect(Fan fan) {
        DbSession session = leases.take(fan);
        synchronized (this) {
            leases.begin(fan, session);
        }
        return session;
    }

    private void work(Fan fan, Runnable step) {
        become(fan, Fan.Status.WORKING);
        workers.run(step, () -> rest(fan));
    }

    private void after(Fan fan, Duration delay, Runnable then) {
        become(fan, Fan.Status.TIMED);
        (fan.named ? namedTimers : crowdTimers).after(delay, () -> {
            synchronized (this) {
                if (fan.doom == null) {
                    then.run();
                }
            }
        });
    }

    /** After a step: gives back what the fan no longer needs, and decides what it does next. */
    private synchronized void rest(Fan fan) {
        Ending doom = fan.doom;
        if (doom != null) {
            Stream.concat(fan.sessions.values().stream(), fan.finishedWith.stream())
                    .forEach(DbSession::cut);
            runner.end(fan, requireNonNullElse(fan.ending, doom), fan.detail);
        }
        DbSession pooled = fan.sessions.get(Fan.POOLED);
        if (fan.hasTyped) {
            // Nothing that was set by hand may reach the next fan on the connection.
            fan.finishedWith.forEach(DbSession::cut);
        } else if (pooled != null && !pooled.isInTransaction()) {
            fan.finishedWith.add(requireNonNull(fan.sessions.remove(Fan.POOLED)));
        }
        fan.finishedWith.forEach(session -> leases.end(fan, session).ifPresent(this::runSql));
        fan.finishedWith.clear();
        boolean retried = fan.justRetried;
        fan.justRetried = false;
        if (fan.ending != null) {
            recorder.record(new Event.FanEnded(fan.name(), fan.ending, fan.detail));
            active.remove(fan);
            if (!fan.named) {
                doors.left();
            }
            become(fan, Fan.Status.ENDED);
        } else if (retried && fan.selfDriven && doors.backsOff(fan)) {
            after(fan, doors.backoff(fan), () -> standBeforeStep(fan));
        } else {
            standBeforeStep(fan);
        }
    }

    private void standBeforeStep(Fan fan) {
        if (fan.line().action() instanceof Action.Await) {
            runner.start(fan);
            if (fan.named) {
                become(fan, Fan.Status.PARKED);
            } else {
                Runnable decide =
                        fan.walksAway ? () -> runner.end(fan, Ending.WALKED_AWAY, "") : () -> runner.resume(fan);
                after(fan, variables.duration(fan, ":pay", fan.line().place()), () -> work(fan, decide));
            }
            return;
        }
        become(fan, Fan.Status.READY);
        if (!fan.selfDriven || fan.line().action() instanceof Action.Prompt) {
            recorder.record(new Event.FanReady(fan.name(), fan.position));
        } else if (!doors.holds(fan)) {
            step(fan);
        }
    }

    private void become(Fan fan, Fan.Status status) {
        fan.status = status;
        fan.serial++;
        changes++;
        namedChanges += fan.named ? 1 : 0;
        if (fan.named || (status == Fan.Status.ENDED && isCrowdOver())) {
            notifyAll();
        }
    }

    /** The first half of ending fans from outside. Returns the sessions that the server must now end. */
    public synchronized List<Integer> doom(Collection<Fan> fans, Ending ending) {
        fans.forEach(fan -> fan.doom = ending);
        return leases.snapshot().entrySet().stream()
                .filter(lease -> lease.getValue().fan().doom != null)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The second half. A fan in a statement is ended by its own worker. */
    public synchronized void bury(Collection<Fan> fans) {
        fans.stream()
                .filter(fan -> fan.status != Fan.Status.WORKING && fan.status != Fan.Status.ENDED)
                .forEach(this::rest);
        while (failure == null && fans.stream().anyMatch(fan -> fan.status != Fan.Status.ENDED)) {
            Threads.waitOn(this, 1_000_000);
        }
    }

    /** Turns away the rest of the crowd, and returns everyone who is still in. */
    public synchronized List<Fan> closeDoors() {
        doors.close();
        notifyAll();
        return List.copyOf(active);
    }

    public synchronized void pause(boolean pause) {
        doors.pause(pause);
    }

    public synchronized Optional<Fan> named(String name) {
        return Optional.ofNullable(named.get(name));
    }

    public synchronized List<Fan> namedFans() {
        return List.copyOf(named.values());
    }

    public synchronized Fan.Status status(Fan fan) {
        return fan.status;
    }

    public synchronized boolean isEmpty() {
        return active.isEmpty();
    }

    public synchronized boolean isCrowdOver() {
        return doors.isOver();
    }

    /** Whether nobody can go on until the server or the pool lets them, given who is {@code blocked}. */
    public synchronized boolean isStuck(Set<String> blocked) {
        return doors.areAllIn()
                && !active.isEmpty()
                && active.stream()
                        .allMatch(fan -> fan.status == Fan.Status.QUEUED
                                || (fan.status == Fan.Status.WORKING && blocked.contains(fan.name())));
    }

    public synchronized Map<Integer, ConnectionLeases.Lease> leases() {
        return leases.snapshot();
    }

    public synchronized int queued() {
        return leases.queued();
    }

    public synchronized long changes() {
        return changes;
    }

    public synchronized long namedChanges() {
        return namedChanges;
    }

    /** Waits until {@code condition} holds or the time is up, and throws if the race has failed or been closed. */
    public synchronized boolean await(BooleanSupplier condition, Duration atMost) {
        long deadline = System.nanoTime() + atMost.toNanos();
        while (failure == null && !condition.getAsBoolean() && deadline - System.nanoTime() > 0) {
            Threads.waitOn(this, deadline - System.nanoTime());
        }
        if (failure != null) {
            throw failure;
        }
        return condition.getAsBoolean();
    }

    public synchronized void awaitWorkers(Duration atMost) {
        long deadline = System.nanoTime() + atMost.toNanos();
        while (System.nanoTime() < deadline
                && active.stream().anyMatch(fan -> fan.status == Fan.Status.WORKING && fan.inFlight != null)) {
            Threads.waitOn(this, 5_000_000);
        }
    }

    public synchronized void fail(RuntimeException cause) {
        failure = requireNonNullElse(failure, cause);
        closeDoors();
    }

    public synchronized Optional<RuntimeException> failure() {
        return Optional.ofNullable(failure);
    }

    @Override
    public synchronized void close() {
        doom(closeDoors(), Ending.STOPPED);
        named.values().forEach(fan -> fan.answer(Reply.failed("the race ended before the server answered")));
        fail(new CancellationException());
        workers.close();
        crowdTimers.close();
        namedTimers.close();
    }
}
