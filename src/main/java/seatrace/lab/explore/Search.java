package seatrace.lab.explore;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import seatrace.engine.launch.Servers;
import seatrace.io.BadInputException;
import seatrace.io.Threads;
import seatrace.race.TrialRunner;
import seatrace.scenario.Cue;
import seatrace.scenario.Expectation;
import seatrace.scenario.FanPlan;
import seatrace.scenario.Scenario;

/**
 * Goes through the orders of a scenario's steps, those with the fewest changes of fan first, since most races need only one or
 * two. An order is run on the server unless an earlier run already stands for it.
 */
final class Search implements AutoCloseable {
    /** A trial is partly waiting, so several run at once, each in a schema of its own. */
    private static final int AT_ONCE = 3;
    /** A small search is over before another schema would be ready. */
    private static final int ALONE_AT_FIRST = 60;

    /** Nearly finished orders go first within a level, and the seed settles the rest. */
    private static final Comparator<Beginning> NEXT = Comparator.comparingInt(Beginning::leastSwitches)
            .thenComparingInt(beginning -> -beginning.length())
            .thenComparingLong(Beginning::lot);

    /**
     * The first moves of some orders.
     *
     * @param leastSwitches the fewest changes of fan that any of those orders can have
     * @param place where it stands in a run, if one is known to cover it
     */
    private record Beginning(
            @Nullable Beginning before,
            @Nullable Cue last,
            int length,
            int switches,
            int leastSwitches,
            long lot,
            ServerRun.@Nullable Place place) {
        List<Cue> moves() {
            Deque<Cue> moves = new ArrayDeque<>();
            for (Beginning at = this; at != null && at.last != null; at = at.before) {
                moves.addFirst(at.last);
            }
            return List.copyOf(moves);
        }

        Beginning at(ServerRun.Place found) {
            return new Beginning(before, last, length, switches, leastSwitches, lot, found);
        }
    }

    private final Scenario scenario;
    private final Footprints footprints;
    private final List<Player> players;
    private final Judge judge;
    private final SplittableRandom random;
    private final Queue<Beginning> open = new PriorityQueue<>(NEXT);
    private final List<ServerRun> runs = new ArrayList<>();
    private final List<Order> orders = new ArrayList<>();
    private final ScheduledExecutorService threads =
            Executors.newScheduledThreadPool(AT_ONCE + 1, Threads.named("explorer"));
    private volatile boolean cancelled;
    private volatile boolean interrupted;
    private boolean unsteady;
    private int level;

    Search(Servers servers, Scenario scenario, List<Expectation> must, long seed) {
        this.scenario = scenario;
        footprints = new Footprints(scenario);
        players = Stream.generate(() -> new Player(servers, scenario, footprints))
                .limit(TrialRunner.keepsToItsSchema(scenario) ? AT_ONCE : 1)
                .toList();
        judge = new Judge(scenario, must, new SerialOrders(scenario, players.get(0)));
        random = new SplittableRandom(seed);
        open.add(new Beginning(null, null, 0, 0, 0, 0, null));
    }

    /** Tells {@code each} of every order, and stops early once {@code enough} holds of one. */
    Coverage run(int mostOrders, Duration time, Consumer<Order> each, Predicate<Order> enough) {
        Future<?> alarm = threads.schedule(this::interrupt, time.toMillis(), TimeUnit.MILLISECONDS);
        Coverage.End end;
        try {
            requireRepeatable();
            boolean found = false;
            while (!open.isEmpty() && orders.size() < mostOrders && !found) {
                Optional<Order> order = advance();
                order.ifPresent(orders::add);
                order.ifPresent(each);
                found = order.filter(enough).isPresent();
            }
            level = open.isEmpty() ? Integer.MAX_VALUE : open.element().leastSwitches();
            end = open.isEmpty()
                    ? (unsteady ? Coverage.End.UNSTEADY : Coverage.End.COMPLETE)
                    : found ? Coverage.End.FOUND : Coverage.End.ORDER_BOUND;
        } catch (CancellationException e) {
            end = cancelled ? Coverage.End.CANCELLED : Coverage.End.TIME_BOUND;
        } finally {
            alarm.cancel(false);
        }
        int covered = Math.min(
                level - 1, orders.stream().mapToInt(Order::switches).max().orElse(0));
        // A failure that was seen on the way must not be lost to a bound.
        if (orders.stream().noneMatch(Order::fails)) {
            runs.stream()
                    .map(run -> order(run.moves(), run))
                    .filter(Order::fails)
                    .min(Order.SHORTEST)
                    .ifPresent(orders::add);
        }
        return new Coverage(
                orders.stream().sorted(Comparator.comparing(Order::words)).toList(),
                end,
                unsteady ? 0 : Math.max(0, covered),
                runs.size(),
                judge.uncompared());
    }

    /** Putting the rows back does not reach a program's own state, and no order could be trusted if that mattered. */
    private void requireRepeatable() {
        if (!scenario.hasPrograms()) {
            return;
        }
        List<String> first = players.get(0).follow(List.of()).outline();
        List<String> again = players.get(0).follow(List.of()).outline();
        int at = Arrays.mismatch(first.toArray(), again.toArray());
        if (at >= 0) {
            throw new BadInputException(
                    "a program keeps state of its own, so its orders cannot be explored. The same order was run twice"
                            + " from the same rows: where the first time " + first.get(Math.min(at, first.size() - 1))
                            + ", the second time "
                            + again.get(Math.min(at, again.size() - 1))
                            + ". Turn off its caches, and have it keep nothing in files");
        }
    }

    /** Takes the next beginning one move further, and returns it if it is a whole order. */
    private Optional<Order> advance() {
        if (interrupted) {
            throw new CancellationException();
        }
        Beginning next = placed(open.remove());
        level = next.leastSwitches();
        ServerRun.Place place = next.place();
        if (place == null) {
            runOnServer(next);
            return Optional.empty();
        }
        List<Cue> moves = place.moves();
        for (Cue move : moves) {
            int switches = next.switches() + (next.last() == null || move.equals(next.last()) ? 0 : 1);
            int stillToMove = (int) moves.stream()
                    .filter(other -> other instanceof Cue.ForFan && !other.equals(move))
                    .count();
            open.add(new Beginning(
                    next,
                    move,
                    next.length() + 1,
                    switches,
                    Math.max(level, switches + stillToMove),
                    random.nextLong(),
                    place.after(move).orElse(null)));
        }
        return moves.isEmpty() ? Optional.of(order(next.moves(), place.run())) : Optional.empty();
    }

    private Beginning placed(Beginning beginning) {
        if (beginning.place() != null || !footprints.anyStepMoves()) {
            return beginning;
        }
        List<Cue> moves = beginning.moves();
        return runs.stream()
                .flatMap(run -> run.follow(moves).stream())
                .findFirst()
                .map(beginning::at)
                .orElse(beginning);
    }

    /** Runs this beginning, and with it the next few that will need a run. */
    private void runOnServer(Beginning first) {
        List<Beginning> batch = new ArrayList<>(List.of(first));
        List<Beginning> passed = new ArrayList<>();
        while (runs.size() >= ALONE_AT_FIRST
                && batch.size() < players.size()
                && passed.size() < 2 * AT_ONCE
                && !open.isEmpty()) {
            Beginning other = placed(open.remove());
            (other.place() == null ? batch : passed).add(other);
        }
        open.addAll(passed);
        List<Played> played = playAll(batch.stream().map(Beginning::moves).toList());
        for (int i = 0; i < batch.size(); i++) {
            ServerRun run = new ServerRun(played.get(i).steps(), judge.judge(played.get(i)));
            runs.add(run);
            Beginning beginning = batch.get(i);
            Optional<ServerRun.Place> place = run.follow(beginning.moves());
            place.map(beginning::at).ifPresent(open::add);
            unsteady |= place.isEmpty() || offersOtherMoves(run, beginning);
        }
    }

    /** Whether the run had other moves to choose from on the way than an earlier one had. */
    private static boolean offersOtherMoves(ServerRun run, Beginning beginning) {
        for (Beginning at = beginning.before(); at != null; at = at.before()) {
            if (!requireNonNull(at.place())
                    .moves()
                    .equals(run.steps().get(at.length()).offered())) {
                return true;
            }
        }
        return false;
    }

    private List<Played> playAll(List<List<Cue>> beginnings) {
        List<CompletableFuture<Played>> playing = IntStream.range(0, beginnings.size())
                .mapToObj(
                        i -> CompletableFuture.supplyAsync(() -> players.get(i).follow(beginnings.get(i)), threads))
                .toList();
        try {
            CompletableFuture.allOf(playing.toArray(CompletableFuture[]::new)).join();
            return playing.stream().map(CompletableFuture::join).toList();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private Order order(List<Cue> moves, ServerRun run) {
        return new Order(
                moves,
                scenario.fans().stream().map(FanPlan::name).toList(),
                scenario.database().split(),
                run.verdict());
    }

    /** From any thread. */
    void cancel() {
        cancelled = true;
        interrupt();
    }

    private void interrupt() {
        interrupted = true;
        players.forEach(Player::interrupt);
    }

    @Override
    public void close() {
        threads.shutdownNow();
        players.forEach(Player::close);
    }
}
