package seatrace.app.play;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import seatrace.app.tasks.BackgroundTasks;
import seatrace.app.tasks.Notices;
import seatrace.io.BadInputException;
import seatrace.race.Race;
import seatrace.race.fans.Reply;
import seatrace.scenario.FanPlan;
import seatrace.scenario.Scenario;
import seatrace.scenario.files.Library;
import seatrace.scenario.script.Script;
import seatrace.trace.Fault;
import seatrace.trace.history.FanState;
import seatrace.trace.history.Moment;

/** The user playing fans by hand: which fan they are, and what their clicks send to the server. */
public final class ManualPlay {
    public static final int MOST_FANS = 8;

    private static final List<String> NAMES = List.of("Ana", "Ben", "Cy", "Dev", "Eli", "Fay", "Gus", "Hal");

    private static final long SLOW_MICROS = 700_000;

    private final LessonPlayer player;
    private final ContinueFromHere continueFromHere;
    private final BackgroundTasks tasks;
    private final Notices notices;
    private final Map<String, FanPlan> plans = new LinkedHashMap<>();
    private @Nullable Scenario plansOf;
    private String you = "";
    private String firstOfPair = "";
    private boolean stepwise;

    public ManualPlay(LessonPlayer player, ContinueFromHere continueFromHere, BackgroundTasks tasks, Notices notices) {
        this.player = player;
        this.continueFromHere = continueFromHere;
        this.tasks = tasks;
        this.notices = notices;
    }

    /** The scenario's own fans, or two to start with, and any that were added. */
    @SuppressWarnings("ReferenceEquality") // Asked every frame; a scenario is replaced, never changed.
    private Map<String, FanPlan> plans() {
        Scenario scenario = player.scenario();
        if (scenario != plansOf) {
            plansOf = scenario;
            plans.clear();
            scenario.fans().forEach(fan -> plans.put(fan.name(), fan));
            while (plans.size() < 2) {
                addNextFan();
            }
            you = "";
            firstOfPair = "";
            stepwise = scenario.crowd() == null;
        }
        return plans;
    }

    private String addNextFan() {
        String name = NAMES.stream()
                .filter(candidate -> !plans.containsKey(candidate))
                .findFirst()
                .orElseThrow();
        plans.put(
                name,
                new FanPlan(
                        name,
                        List.of(),
                        player.scenario().leadScript(),
                        player.scenario().vars()));
        return name;
    }

    public List<String> names() {
        return List.copyOf(plans().keySet());
    }

    /** The name of the fan that the user plays ("your fan" below), or empty while only watching. */
    public String you() {
        return plans().containsKey(you) && player.run().phase() != Run.Phase.REPLAY ? you : "";
    }

    public void become(String name) {
        you = plans().containsKey(name) ? name : "";
        firstOfPair = "";
    }

    public void addFan() {
        if (plans().size() < MOST_FANS) {
            become(addNextFan());
        }
    }

    public Optional<FanPlan> plan() {
        return Optional.ofNullable(plans().get(you()));
    }

    /** The scripts on offer: the scenario's own, then the built-in ones if it has the tables that they sell from. */
    public List<Script> scripts() {
        Map<String, Script> scripts = new LinkedHashMap<>();
        Stream.of(
                        plans().values().stream().map(FanPlan::script),
                        player.scenario().fans().stream().map(FanPlan::script),
                        Library.scripts().stream()
                                .filter(script -> player.run().history.header().sellsTickets())
                                .map(script -> Library.forEngine(
                                        script, player.scenario().database().engine())))
                .flatMap(Function.identity())
                .forEach(script -> scripts.putIfAbsent(script.name(), script));
        return List.copyOf(scripts.values());
    }

    public void use(Script script) {
        plan().ifPresent(plan -> plans.put(you, new FanPlan(you, plan.wants(), script, plan.vars())));
        firstOfPair = "";
    }

    public boolean isStepwise() {
        return stepwise;
    }

    public void setStepwise(boolean on) {
        stepwise = on;
        String name = you();
        if (!continueFromHere.isNeededToAct() && yours().isPresent()) {
            move(race -> race.setStepwise(name, on));
        }
    }

    /** Your fan's state at the point where the next move would apply, if it is running a script. */
    public Optional<FanState> yours() {
        Moment moment = continueFromHere.isNeededToAct()
                ? player.moment()
                : player.run().history.last();
        return moment.fan(you())
                .filter(fan ->
                        fan.phase() != FanState.Phase.ENDED && player.run().isLive());
    }

    public String firstOfPair() {
        return firstOfPair;
    }

    /** Runs your script for a seat; a script for two seats starts on the second click. */
    public void pick(String seat) {
        plan().ifPresent(plan -> {
            boolean pair = plan.script().wantsPair();
            if (pair && (firstOfPair.isEmpty() || firstOfPair.equals(seat))) {
                firstOfPair = firstOfPair.isEmpty() ? seat : "";
                return;
            }
            List<String> wants = pair ? List.of(firstOfPair, seat) : List.of(seat);
            firstOfPair = "";
            start(new FanPlan(plan.name(), wants, plan.script(), plan.vars()));
        });
    }

    private void start(FanPlan plan) {
        try {
            plan.script().requireVariables(plan.variables().keySet());
        } catch (BadInputException e) {
            notices.showError(e);
            return;
        }
        boolean byStep = stepwise;
        plans.put(plan.name(), plan);
        whenInControl(() -> {
            Race race = player.run().race;
            if (race != null && race.enter(plan, byStep)) {
                recordMove(again -> again.enter(plan, byStep));
            } else {
                notices.remark(plan.name() + " is in the middle of a script. Finish it or walk away first.");
            }
        });
    }

    /** Whether {@link #advance()} can start your script with no click on a seat. */
    public boolean canStartAsIs() {
        return plan().filter(plan -> !plan.wants().isEmpty()
                        || !player.run().history.header().showsSeats())
                .isPresent();
    }

    /** Sends your next statement, pays, or starts your script again. */
    public void advance() {
        String name = you();
        boolean byStep = stepwise;
        if (yours().isPresent()) {
            move(race -> {
                race.step(name);
                race.setStepwise(name, byStep);
            });
        } else if (canStartAsIs()) {
            plan().ifPresent(this::start);
        }
    }

    /** Makes {@code name} your fan, and sends its next step if it is running a script. */
    public void step(String name) {
        become(name);
        if (yours().isPresent()) {
            advance();
        }
    }

    /** Sends one statement on your fan's connection. {@code answered} is called on the UI thread. */
    @SuppressWarnings("FutureReturnValueIgnored") // When a statement is repeated, its answer is read from the trace.
    public void type(Script.Line statement, Consumer<Reply> answered) {
        plan().ifPresent(plan -> whenInControl(() -> {
            CompletableFuture<Reply> reply = requireNonNull(player.run().race).type(plan, statement);
            recordMove(again -> again.type(plan, statement));
            tasks.inParallel(reply::join, answered);
        }));
    }

    /** A fan whose statement can be cancelled: yours if it is blocked, or any that has been running for a while. */
    public Optional<String> slowFan() {
        Run run = player.run();
        Race race = run.race;
        Moment last = run.history.last();
        return Stream.concat(Stream.of(you()), last.namedFans().stream())
                .filter(name -> race != null
                        && last.fan(name)
                                .filter(fan -> fan.phase() == FanState.Phase.RUNNING
                                        ? race.now()
                                                        - run.history
                                                                .fan(name)
                                                                .time(run.history
                                                                                .fan(name)
                                                                                .size()
                                                                        - 1)
                                                > SLOW_MICROS
                                        : fan.phase() == FanState.Phase.BLOCKED
                                                && name.equals(you())
                                                && run.phase() != Run.Phase.DIRECTED)
                                .isPresent())
                .findFirst();
    }

    public void cancelStatement() {
        slowFan().ifPresent(name -> queuedMove(race -> race.cancel(name)));
    }

    public void walkAway() {
        String name = you();
        whenInControl(() -> queuedMove(race -> race.leave(name)));
    }

    public void moveClock(Duration by) {
        whenInControl(() -> queuedMove(race -> race.moveClock(by)));
    }

    public void injectFault(Fault fault) {
        whenInControl(() -> queuedMove(race -> race.inflict(fault)));
    }

    /** For a move that may block on a server, and so runs in the background. */
    private void queuedMove(Consumer<Race> action) {
        Race race = requireNonNull(player.run().race);
        recordMove(action);
        tasks.queued(() -> action.accept(race));
    }

    private void move(Consumer<Race> action) {
        whenInControl(() -> {
            recordMove(action);
            try {
                action.accept(requireNonNull(player.run().race));
            } catch (BadInputException e) {
                notices.showError(e);
            }
        });
    }

    private void recordMove(Consumer<Race> action) {
        player.run().recordMove(action, player.scenario().crowd() != null);
    }

    private void whenInControl(Runnable action) {
        player.whenReady(() -> {
            if (!player.run().isLive()) {
                notices.remark("This race is not live. Choose a lesson, or press Reset.");
            } else if (continueFromHere.isNeededToAct()) {
                continueFromHere.start(action);
            } else {
                action.run();
            }
        });
    }
}
