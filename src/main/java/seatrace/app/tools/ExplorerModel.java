package seatrace.app.tools;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import seatrace.app.play.LessonPlayer;
import seatrace.app.tasks.BackgroundTasks;
import seatrace.app.tasks.Notices;
import seatrace.draw.figures.OrderGrid;
import seatrace.io.Words;
import seatrace.lab.explore.Exploration;
import seatrace.lab.explore.Explorer;
import seatrace.lab.explore.Order;
import seatrace.scenario.Lesson;
import seatrace.scenario.Scenario;

/** The explorer in the window: the orders so far, and the one being replayed. */
public final class ExplorerModel {
    private final LessonPlayer player;
    private final BackgroundTasks tasks;
    private final ChallengeJudge judge;
    private final Notices notices;
    private @Nullable Search search;

    /** One press of Explore. The background thread adds to {@code arriving}; the UI thread owns the rest. */
    private static final class Search {
        final Scenario scenario;
        final Queue<Order> arriving = new ConcurrentLinkedQueue<>();
        final CompletableFuture<Explorer> explorer = new CompletableFuture<>();
        List<Order> orders = List.of();
        List<OrderGrid.Cell> cells = List.of();

        @Nullable
        Exploration result;

        int selected = -1;

        Search(Scenario scenario) {
            this.scenario = scenario;
        }

        void show(List<Order> all) {
            orders = all;
            cells = all.stream()
                    .map(order -> new OrderGrid.Cell(order.grade(), order.initials()))
                    .toList();
        }
    }

    public ExplorerModel(LessonPlayer player, BackgroundTasks tasks, ChallengeJudge judge, Notices notices) {
        this.player = player;
        this.tasks = tasks;
        this.judge = judge;
        this.notices = notices;
    }

    public void start() {
        cancel();
        Lesson lesson = player.lesson();
        Search begun = new Search(Explorer.explorable(player.scenario()));
        search = begun;
        tasks.inParallel(
                () -> {
                    Explorer explorer =
                            new Explorer(tasks.servers(), begun.scenario, lesson.mustHold(), Explorer.Bounds.USUAL);
                    begun.explorer.complete(explorer);
                    return explorer.explore(begun.arriving::add);
                },
                found -> {
                    Order chosen = begun.selected < 0 ? null : begun.orders.get(begun.selected);
                    begun.arriving.clear();
                    begun.result = found;
                    begun.show(found.orders());
                    begun.selected = chosen == null ? -1 : found.orders().indexOf(chosen);
                    judge.judgeRepair(lesson, begun.scenario, found);
                },
                error -> {
                    search = search == begun ? null : search;
                    notices.showError(error);
                });
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Cancelling cannot fail.
    public void cancel() {
        if (search != null && search.result == null) {
            search.explorer.thenAccept(Explorer::cancel);
        }
    }

    /** Takes in new orders, and drops them all when the fans, their scripts or the database settings change. */
    public void tick() {
        Search now = search;
        if (now == null) {
            return;
        }
        Scenario open = Explorer.explorable(player.scenario());
        if (!open.fans().equals(now.scenario.fans()) || !open.database().equals(now.scenario.database())) {
            cancel();
            search = null;
        } else if (!now.arriving.isEmpty()) {
            List<Order> all = new ArrayList<>(now.orders);
            for (Order order = now.arriving.poll(); order != null; order = now.arriving.poll()) {
                all.add(order);
            }
            now.show(all);
        }
    }

    public boolean isRunning() {
        return search != null && search.result == null;
    }

    public boolean sellsTickets() {
        return player.run().history.header().sellsTickets();
    }

    public List<OrderGrid.Cell> cells() {
        return search == null ? List.of() : search.cells;
    }

    public int selected() {
        return search == null ? -1 : search.selected;
    }

    public Optional<Order> selectedOrder() {
        return Optional.ofNullable(search).filter(now -> now.selected >= 0).map(now -> now.orders.get(now.selected));
    }

    public Optional<Order> shortestFailure() {
        return Optional.ofNullable(search).map(now -> now.result).flatMap(Exploration::shortestFailure);
    }

    public String status() {
        if (search == null) {
            return "Runs every order of the fans' steps on the server.";
        }
        return search.result == null
                ? Words.count(search.orders.size(), "order") + " so far…"
                : search.result.summary();
    }

    public void select(int index) {
        if (search != null && index >= 0 && index < search.orders.size()) {
            search.selected = index;
        }
    }

    public void replayShortestFailure() {
        shortestFailure().ifPresent(order -> {
            select(requireNonNull(search).orders.indexOf(order));
            replay();
        });
    }

    /** Runs the selected order on the server again, this time in all panes. */
    public void replay() {
        selectedOrder().ifPresent(order -> {
            player.open(order.in(requireNonNull(search).scenario));
            player.whenReady(() -> player.run().playhead.play());
        });
    }

    /** The selected order, or else the shortest that fails, as a scenario file. */
    public Optional<String> file() {
        return selectedOrder().or(this::shortestFailure).map(order -> order.asFile(requireNonNull(search).scenario));
    }
}
