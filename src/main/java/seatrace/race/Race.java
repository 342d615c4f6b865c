package seatrace.race;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import seatrace.engine.Errors;
import seatrace.engine.Servers;
import seatrace.io.BadInputException;
import seatrace.io.Threads;
import seatrace.io.Words;
import seatrace.race.fans.Fan;
import seatrace.race.fans.FanScheduler;
import seatrace.race.fans.FanVariables;
import seatrace.race.fans.Reply;
import seatrace.race.fans.ScriptedFan;
import seatrace.race.observe.Observer;
import seatrace.race.setup.RaceDatabase;
import seatrace.race.setup.Recorder;
import seatrace.race.setup.RuleChecker;
import seatrace.race.story.Narrator;
import seatrace.race.story.PendingCaptions;
import seatrace.scenario.Crowd;
import seatrace.scenario.FanPlan;
import seatrace.scenario.Scenario;
import seatrace.scenario.script.Script;
import seatrace.trace.Ending;
import seatrace.trace.Event;
import seatrace.trace.Fault;
import seatrace.trace.Trace;

/**
 * One scenario on one schema, from set-up to drop. A {@link Director} plays it, or a person does through the methods
 * here, of which only {@link #open}, {@link #leave}, {@link #cancel}, {@link #inflict}, {@link #stop}, {@link #outcome} and {@link #close} wait for the
 * server.
 */
public final class Race implements AutoCloseable {
    private static final long BETWEEN_LOOKS_MICROS = 15_000;
    private static final long MOST_BETWEEN_LOOKS_MICROS = 100_000;
    /** Each event a second stretches the pause by this much, so that watching a busy race does not slow it. */
    private static final double MICROS_AN_EVENT_A_SECOND = 4;

    private static final int LONG_QUEUE = 2000;
    private static final int FEWEST_EVENTS_A_FAN = 6;
    private static final long BETWEEN_AUDITS_MICROS = 250_000;

    final Recorder recorder;
    final FanScheduler floor;
    final PendingCaptions clauses;
    final Narrator narrator;
    final Observer observer;
    final RaceDatabase rig;

    private final Scenario scenario;
    private volatile boolean directed;
    private volatile String stopped = "";

    /** A question for the server. */
    interface Asking<T> {
        T ask() throws SQLException;
    }

    /** The same with no answer. */
    interface Telling {
        void tell() throws SQLException;
    }

    /** Nobody watches the server until {@link #watch} runs. */
    Race(RaceDatabase rig, Scenario scenario) {
        this.rig = rig;
        this.scenario = scenario;

        recorder = new Recorder(new Trace(rig.header), scenario.clock());
        FanVariables variables = new FanVariables(recorder);
        clauses = new PendingCaptions(variables);
        ScriptedFan runner = new ScriptedFan(
                recorder, variables, clauses, rig, scenario.database().retries());
        floor = new FanScheduler(recorder, runner, variables, rig);
        observer = new Observer(recorder, floor, rig);
        narrator = new Narrator(recorder, floor, clauses);
        try {
            rig.outposts.begin(recorder.clock());
            while (!ask(() -> rig.outposts.look(recorder))) {
                floor.await(() -> false, Duration.ofMillis(2));
            }
            floor.load(scenario.leadScript());
            scenario.fans().forEach(plan -> floor.enter(new Fan(plan, true, false, false)));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
        Scenario.Story story = scenario.story();
        narrator.say(Event.Beat.Kind.OPENING, story.intro().isEmpty() ? story.title() : story.intro());
    }

    /** Creates and fills a schema. The scenario's named fans stand before their first step. */
    public static Race open(Servers server, Scenario scenario) {
        return open(server, scenario, Trace.MAX_ENTRIES);
    }

    static Race open(Servers server, Scenario scenario, int mostEvents) {
        Crowd crowd = scenario.crowd();
        if (crowd != null && crowd.size() > Trace.MAX_ENTRIES / FEWEST_EVENTS_A_FAN) {
            throw new BadInputException(
                    "this heap has room for " + Words.count(Trace.MAX_ENTRIES / FEWEST_EVENTS_A_FAN, "fan") + ", not "
                            + Words.number(crowd.size()) + "; give Java more with -Xmx");
        }
        Race race = new Race(RaceDatabase.build(server, scenario, 0), scenario);
        Threads.start("observer", () -> race.watch(mostEvents));
        return race;
    }

    public Trace trace() {
        return recorder.trace();
    }

    public Scenario scenario() {
        return scenario;
    }

    /** The present, on the trace's time. */
    public long now() {
        return recorder.now();
    }

    /** A command for a terminal that opens psql or mysql in the race's schema. */
    public String clientCommand() {
        return rig.schema.clientCommand();
    }

    /** The settings that make its server faster than one that keeps its data safe. */
    public List<String> unsafeSpeedSettings() {
        return rig.server.unsafeSpeedSettings();
    }

    /** After a failure: gives the statements that were under way a moment to be answered, so that the trace tells of them. */
    public void awaitLastAnswers() {
        floor.awaitWorkers(Duration.ofSeconds(2));
    }

    boolean hasOutposts() {
        return !rig.outposts.isEmpty();
    }

    public void inflict(Fault fault) {
        // No beat may fall between the fault and the words for it.
        synchronized (narrator) {
            switch (fault.kind()) {
                case FREEZE, WAKE, CRASH -> {}
                default -> tell(() -> rig.outposts.inflict(fault));
            }
            recorder.record(new Event.Faulted(fault));
            clauses.inflicted(fault);
        }
        floor.named(fault.subject())
                .filter(fan -> floor.status(fan) != Fan.Status.ENDED)
                .ifPresent(fan -> {
                    switch (fault.kind()) {
                        case FREEZE, WAKE -> floor.freeze(fan, fault.kind() == Fault.Kind.FREEZE);
                        case CRASH -> end(List.of(fan), Ending.CRASHED);
                        default -> {}
                    }
                });
    }

    /** Why the race cannot go on, if it cannot. */
    public Optional<RuntimeException> failure() {
        return floor.failure().filter(failure -> !(failure instanceof CancellationException));
    }

    /** Starts a named fan on a script, unless that fan is in the middle of one. */
    public boolean enter(FanPlan plan, boolean stepwise) {
        plan.script().requireVariables(plan.variables().keySet());
        synchronized (floor) {
            Optional<Fan> busy = floor.named(plan.name()).filter(fan -> fan.status != Fan.Status.ENDED);
            if (busy.isPresent()) {
                if (busy.get().status != Fan.Status.READY || busy.get().hasBegun) {
                    return false;
                }
                // It has sent nothing yet, so it can simply change its mind.
                floor.doom(List.of(busy.get()), Ending.STOPPED);
                floor.bury(List.of(busy.get()));
                clauses.takeAll();
            }
            if (stepwise) {
                clauses.say(plan.name(), plan.name() + " picks " + Words.list(plan.wants()));
            }
            floor.enter(new Fan(plan, true, !stepwise, false));
            return true;
        }
    }

    /** Sends the fan's next step; for a parked fan that is to pay. Returns whether there was one to send. */
    public boolean step(String fan) {
        return floor.named(fan).map(floor::step).orElse(false);
    }

    /** Sends a typed statement on the fan's own connection, in the middle of its script if it is in one. */
    public CompletableFuture<Reply> type(FanPlan plan, Script.Line statement) {
        synchronized (floor) {
            if (floor.named(plan.name())
                    .filter(fan -> fan.status != Fan.Status.ENDED)
                    .isEmpty()) {
                floor.enter(new Fan(plan.running(Script.BLANK), true, false, false));
            }
            return floor.type(floor.named(plan.name()).orElseThrow(), statement);
        }
    }

    /** Asks the server to end the fan's statement. */
    public void cancel(String fan) {
        floor.named(fan)
                .filter(found -> floor.status(found) == Fan.Status.WORKING)
                .map(found -> found.inFlight)
                .ifPresent(inFlight -> tell(inFlight.session()::cancel));
    }

    /** Ends the story: the verdict, and then {@code closing} if there is one. */
    public void conclude(String closing) {
        synchronized (narrator) {
            narrator.tell("");
            narrator.verdict();
            if (!closing.isEmpty()) {
                narrator.say(Event.Beat.Kind.CLOSING, closing);
            }
        }
    }

    public void setStepwise(String fan, boolean stepwise) {
        floor.named(fan).ifPresent(found -> floor.drive(found, !stepwise));
    }

    /** The fan walks away, even from the middle of a statement. */
    public void leave(String fan) {
        floor.named(fan).filter(found -> !floor.leave(found)).ifPresent(busy -> end(List.of(busy), Ending.WALKED_AWAY));
    }

    /** Holds the crowd between steps and stops the scenario's clock. The server's own timers run on. */
    public void pause(boolean pause) {
        floor.pause(pause);
        recorder.runClock(!pause);
    }

    public void moveClock(Duration by) {
        // No beat may fall between the move and the words for it.
        synchronized (narrator) {
            recorder.moveClock(by);
            tellTheTime();
        }
    }

    void tellTheTime() {
        clauses.say(
                "",
                "the clock moves to "
                        + Words.timeOfDay(recorder.time(Duration.ZERO).toLocalTime()));
    }

    /** Ends every fan where it stands. What was committed stays. */
    public void stop() {
        end(floor.closeDoors(), Ending.STOPPED);
        pause(false);
    }

    void end(List<Fan> fans, Ending ending) {
        List<Integer> sessions = floor.doom(fans, ending);
        tell(() -> rig.schema.terminate(sessions));
        floor.bury(fans);
    }

    /** While a director steps the named fans, it also decides where their beats fall. */
    void setDirected(boolean byDirector) {
        directed = byDirector;
    }

    boolean look() {
        return ask(() -> observer.look(true));
    }

    void audit() {
        tell(observer::audit);
    }

    public Outcome outcome() {
        look();
        return judge();
    }

    /** The outcome, given that the observer has read all that was committed. */
    Outcome judge() {
        audit();
        narrator.review(scenario.judging().accept());
        RuleChecker.Tickets tickets = ask(observer::tickets);
        return narrator.read(end -> Outcome.of(rig.schema.name(), tickets, end, stopped));
    }

    void tell(Telling telling) {
        ask(() -> {
            telling.tell();
            return true;
        });
    }

    private <T> T ask(Asking<T> asking) {
        try {
            return asking.ask();
        } catch (SQLException e) {
            floor.fail(rig.server.failure(Errors.isConnectionLost(e) ? "lost" : "cannot read the race's tables on", e));
            throw floor.failure().orElseThrow();
        }
    }

    private void watch(int mostEvents) {
        long auditedAt = 0;
        long pause = BETWEEN_LOOKS_MICROS;
        try {
            while (true) {
                int events = trace().size();
                floor.await(() -> false, Duration.ofNanos(1000 * pause));
                double rate = (trace().size() - events) * 1e6 / pause;
                pause = Math.max(BETWEEN_LOOKS_MICROS, Math.min(MOST_BETWEEN_LOOKS_MICROS, (long)
                        (rate * MICROS_AN_EVENT_A_SECOND)));
                synchronized (narrator) {
                    long namedChanges = floor.namedChanges();
                    // In a rush a row is locked for less than a frame, and finding it means reading every row.
                    boolean thorough = pause < MOST_BETWEEN_LOOKS_MICROS
                            || floor.namedFans().stream().anyMatch(fan -> floor.status(fan) != Fan.Status.ENDED);
                    boolean atRest = ask(() -> observer.look(thorough));
                    if (now() - auditedAt > BETWEEN_AUDITS_MICROS) {
                        audit();
                        auditedAt = now();
                    }
                    // Captions can wait while thousands do for a connection.
                    if (atRest && !directed && (thorough || floor.queued() < LONG_QUEUE)) {
                        if (namedChanges == floor.namedChanges()) {
                            narrator.review(scenario.judging().accept());
                        }
                        narrator.tell("");
                    }
                }
                if (trace().size() > mostEvents && !floor.isEmpty()) {
                    stopped = "the race was stopped at the limit of " + Words.count(mostEvents, "event");
                    clauses.say("", stopped);
                    stop();
                }
            }
        } catch (RuntimeException e) {
            floor.fail(e);
        }
    }

    /** Leaves no transaction open, whatever the fans were doing. */
    @Override
    public void close() {
        recorder.seal();
        floor.close();
        rig.close();
    }
}
