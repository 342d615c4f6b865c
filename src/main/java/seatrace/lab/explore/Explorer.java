package seatrace.lab.explore;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import seatrace.engine.launch.Servers;
import seatrace.io.Threads;
import seatrace.race.Outcome;
import seatrace.race.Trial;
import seatrace.race.TrialRunner;
import seatrace.scenario.Cue;
import seatrace.scenario.Expectation;
import seatrace.scenario.FanPlan;
import seatrace.scenario.Scenario;
import seatrace.scenario.script.Script;

/**
 * Runs the orders of a scenario's steps on the server. Each trial walks from the start into a part of the tree of
 * orders that is not yet used up, at random: so it never repeats an order, and what it has at any time is a sample.
 */
public final class Explorer {
    public static final int MAX_ORDERS = 100_000;
    private static final int TRIES = 3;

    /** A trial is mostly waiting, so several run at once, each in a schema of its own. */
    private static final int AT_ONCE = 4;

    /** A small tree is done before another schema would be ready. */
    private static final int ALONE_AT_FIRST = 12;

    /** Where to stop, and which orders come first. */
    public record Bounds(int orders, Duration time, long seed) {
        public static final Bounds USUAL = new Bounds(2000, Duration.ofSeconds(60), 1);
    }

    private record Walk(List<OrderTree.Fork> forks, Order order, boolean astray) {}

    private final Scenario scenario;
    private final List<Expectation> must;
    private final Bounds bounds;
    private final List<TrialRunner> runners;
    private final OrderTree tree = new OrderTree();
    private volatile boolean cancelled;
    private boolean unsteady;

    /** {@code must} has to hold in every order, beside the scenario's rules. */
    public Explorer(Servers server, Scenario given, List<Expectation> must, Bounds bounds) {
        scenario = explorable(given);
        this.must = must;
        this.bounds = bounds;
        runners = Stream.generate(() -> new TrialRunner(server, scenario))
                .limit(TrialRunner.keepsToItsSchema(scenario) ? AT_ONCE : 1)
                .toList();
    }

    /** The named fans alone, or else two of the crowd after one seat, under a clock that only the order moves. */
    public static Scenario explorable(Scenario given) {
        List<FanPlan> fans = given.fans();
        if (fans.isEmpty()) {
            Script script = given.leadScript();
            List<String> listed = requireNonNull(given.crowd()).seats();
            String seat = listed.isEmpty() ? given.venue().best().id() : listed.get(0);
            String partner = given.venue().partnerOf(seat);
            boolean pair = script.wantsPair();
            fans = List.of(
                    new FanPlan("Ana", pair ? List.of(seat, partner) : List.of(seat), script, given.vars()),
                    new FanPlan("Ben", pair ? List.of(partner, seat) : List.of(seat), script, given.vars()));
        }
        return given.withFans(fans, List.of())
                .withCrowd(null)
                .withClock(new Scenario.Clock(given.clock().start(), 0));
    }

    /** Tells {@code each} of every order as it is run. */
    public Exploration explore(Consumer<Order> each) {
        long start = System.nanoTime();
        List<Order> orders = new ArrayList<>();
        ScheduledExecutorService workers = Executors.newScheduledThreadPool(AT_ONCE + 1, Threads.named("explorer"));
        Future<?> alarm = workers.schedule(this::interrupt, bounds.time().toMillis(), TimeUnit.MILLISECONDS);
        Exploration.End end;
        try {
            for (long trials = 0; !tree.isUsedUp() && orders.size() < bounds.orders(); ) {
                List<CompletableFuture<Walk>> round = new ArrayList<>();
                for (TrialRunner runner : trials < ALONE_AT_FIRST ? runners.subList(0, 1) : runners) {
                    long seed = bounds.seed() * MAX_ORDERS + trials++;
                    round.add(CompletableFuture.supplyAsync(() -> walk(runner, seed), workers));
                }
                // The tree changes only between rounds, so that a seed always gives the same sample.
                CompletableFuture.allOf(round.toArray(CompletableFuture[]::new)).join();
                for (Walk walk : round.stream().map(CompletableFuture::join).toList()) {
                    if (orders.size() < bounds.orders() && tree.add(walk.forks())) {
                        unsteady |= walk.astray();
                        orders.add(walk.order());
                        each.accept(walk.order());
                    }
                }
            }
            end = !tree.isUsedUp()
                    ? Exploration.End.ORDER_BOUND
                    : unsteady ? Exploration.End.UNSTEADY : Exploration.End.COMPLETE;
        } catch (CompletionException e) {
            if (!(e.getCause() instanceof CancellationException)) {
                throw e.getCause() instanceof RuntimeException fault ? fault : e;
            }
            end = cancelled ? Exploration.End.CANCELLED : Exploration.End.TIME_BOUND;
        } finally {
            alarm.cancel(false);
            workers.shutdown();
            runners.forEach(TrialRunner::close);
        }
        orders.sort(Comparator.comparing(Order::words));
        return new Exploration(
                List.copyOf(orders), end, bounds.seed(), Math.round((System.nanoTime() - start) / 1e6) / 1e3);
    }

    /** From any thread. */
    public void cancel() {
        cancelled = true;
        interrupt();
    }

    private void interrupt() {
        runners.forEach(TrialRunner::interrupt);
    }

    /** A trial that the machine's own timing has upset is run again. */
    private Walk walk(TrialRunner runner, long seed) {
        for (int tries = 1; ; tries++) {
            Trial trial = runner.begin();
            Walk walk = walk(trial, new SplittableRandom(seed));
            boolean again =
                    trial.isTypical() ? walk.astray() && tries < TRIES : tries % TRIES != 0 || runner.slowDetector();
            if (!again) {
                return walk;
            }
        }
    }

    private Walk walk(Trial trial, SplittableRandom random) {
        List<OrderTree.Fork> forks = new ArrayList<>();
        OrderTree node = tree;
        boolean astray = false;
        for (List<Cue> moves = trial.moves(); !moves.isEmpty(); moves = trial.moves()) {
            astray |= node.contradicts(moves);
            List<Cue> open = astray ? moves : node.worthTaking(moves);
            Cue move = open.get(random.nextInt(open.size()));
            forks.add(new OrderTree.Fork(moves, move));
            node = node.after(move);
            trial.take(move);
        }
        Outcome outcome = trial.outcome();
        Order order = Order.judged(forks.stream().map(OrderTree.Fork::taken).toList(), outcome, trial.now(), must);
        return new Walk(forks, order, astray || node.contradicts(List.of()));
    }
}
