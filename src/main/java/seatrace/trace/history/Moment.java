package seatrace.trace.history;

import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import seatrace.io.Words;
import seatrace.trace.Anomaly;
import seatrace.trace.Event;
import seatrace.trace.Focus;
import seatrace.trace.HotRow;
import seatrace.trace.Lock;
import seatrace.trace.LockTarget;
import seatrace.trace.Mishap;
import seatrace.trace.SeatRow;
import seatrace.trace.Series;
import seatrace.trace.Ticket;
import seatrace.trace.Ticketing;
import seatrace.trace.Wait;

/**
 * A race as it stood at one time. Nothing that happened later shows through, except a {@code cycle}.
 *
 * @param cycle null but where the window stands on a cycle that the server reported only afterwards
 */
public record Moment(History history, long time, @Nullable ReportedCycle cycle) {
    private static final long VICTIM_SHOWN_MICROS = 1_500_000;
    private static final Event.Audited NOT_AUDITED = new Event.Audited(Map.of(), Map.of());

    /** How a seat stands, apart from any lock on its row. */
    public enum SeatState {
        FREE,
        HELD,
        SOLD,
        SOLD_TWICE,
        DELETED
    }

    public Moment(History history, long time) {
        this(history, time, null);
    }

    /** The scenario's clock, in epoch milliseconds. */
    public long clock() {
        return history.clock
                .at(time)
                .map(set -> set.clock() + (long) ((time - set.at()) / 1000.0 * clockSpeed()))
                .orElse(0L);
    }

    public double clockSpeed() {
        return history.clock
                .at(time)
                .map(set -> ((Event.ClockSet) set.event()).speed())
                .orElse(0.0);
    }

    public String timeOfDay(long clock) {
        ZoneOffset zone = ZoneOffset.ofTotalSeconds(history.header().clock().zoneOffsetSeconds());
        return Words.timeOfDay(LocalTime.ofInstant(Instant.ofEpochMilli(clock), zone));
    }

    public int count(Count count) {
        return history.counts(count).at(time, 0);
    }

    public Optional<SeatRow> row(String seat) {
        Series<SeatLog.Change> changes = history.seat(seat).changes();
        int count = changes.countAt(time);
        return Optional.ofNullable(
                count == 0 ? SeatRow.NEW : changes.get(count - 1).row());
    }

    public SeatState state(String seat) {
        return state(seat, clock());
    }

    SeatState state(String seat, long clock) {
        SeatRow row = row(seat).orElse(null);
        if (tickets(seat).size() > 1) {
            return SeatState.SOLD_TWICE;
        }
        if (row == null) {
            return SeatState.DELETED;
        }
        return row.isSold() ? SeatState.SOLD : row.isHeldAt(clock) ? SeatState.HELD : SeatState.FREE;
    }

    /** Whether any hold may still be counting down. */
    public boolean hasHolds() {
        return history.rows.holdsUntil.at(time, Long.MIN_VALUE) > clock();
    }

    /** Every seat at once. The history has one of these, so it holds only until another moment asks. */
    public Seating seating() {
        return history.seating.at(this);
    }

    public Optional<HotRow> hottest() {
        return history.hotRows.at(time);
    }

    public int seatsThatAre(SeatState state) {
        return seating().count(state);
    }

    public List<Ticket> tickets(String seat) {
        return history.seat(seat).tickets().at(time, List.of());
    }

    public List<String> owners(String seat) {
        return tickets(seat).stream().map(Ticket::fan).toList();
    }

    /** The seats for which a fan has a ticket. */
    public List<String> seatsOf(String fan) {
        return history.rows.seatsEverOwned.getOrDefault(fan, Set.of()).stream()
                .filter(seat -> owners(seat).contains(fan))
                .toList();
    }

    /** For a seat or from the counter. */
    public boolean hasTicket(String fan) {
        Series<Integer> fromCounter = history.rows.counterTicketsOf.get(fan);
        return (fromCounter != null && fromCounter.at(time, 0) > 0)
                || !seatsOf(fan).isEmpty();
    }

    /** How much of a held seat's hold is left, from 1 to 0. */
    public double holdShareLeft(String seat) {
        SeatLog.Change change = history.seat(seat).changes().at(time).orElse(null);
        SeatRow row = change == null ? null : change.row();
        if (change == null || row == null || row.heldUntil() == null) {
            return 1;
        }
        return Math.max(
                0,
                Math.min(1, (row.heldUntil() - clock()) / Math.max(1.0, (double) (row.heldUntil() - change.clock()))));
    }

    public List<Ticket> counterTickets() {
        Series<Ticket> issued = history.rows.counterTickets;
        return IntStream.range(0, issued.countAt(time))
                .filter(i -> {
                    long removed =
                            history.rows.removedAt.getOrDefault(issued.get(i).id(), -1L);
                    return removed < issued.time(i) || removed > time;
                })
                .mapToObj(issued::get)
                .toList();
    }

    public long openingStock() {
        return history.rows.openingStock();
    }

    public Event.StockChanged stock() {
        return history.rows.stock.at(time, new Event.StockChanged(0, 0));
    }

    /** Tickets beyond one a seat, or beyond the stock. */
    public long oversold() {
        return count(Count.OVERSOLD_SEATS) + Math.max(0, count(Count.COUNTER_TICKETS) - openingStock());
    }

    public Stream<String> oversoldSeats() {
        return history.rows.oversold.upTo(time).stream()
                .distinct()
                .filter(seat -> tickets(seat).size() > 1);
    }

    /** For each seat that two fans wrote without getting a ticket each, the first time that it happened. */
    public List<Overwrite> overwrites() {
        Set<String> seats = new HashSet<>();
        return history.rows.overwrites.upTo(time).stream()
                .filter(overwrite -> overwrite.isHiddenFromTickets(this) && seats.add(overwrite.seat()))
                .toList();
    }

    public TableRows table(String name) {
        return new TableRows(history.rows.table(name), time);
    }

    /** The tables whose rows, row locks and rules stand as they were last seen, because the latest look left them out. */
    public List<String> unreadTables() {
        return history.unread.at(time, List.of());
    }

    /** Whether there may be more row locks than are listed, as when a server has too many to read. */
    public boolean mayMissRowLocks() {
        List<String> unread = unreadTables();
        return !unread.isEmpty()
                && graph().locks().stream()
                        .anyMatch(lock -> lock.target() instanceof LockTarget.Row row && unread.contains(row.table()));
    }

    public Event.Audited audit() {
        return history.audits.at(time, NOT_AUDITED);
    }

    public List<Mishap> mishaps() {
        return history.mishaps.at(time).map(Event.MishapsFound::mishaps).orElse(List.of());
    }

    /** Whether a ticket was ever issued to the fan for a seat, whatever became of it. */
    public boolean hadSeat(String fan) {
        return history.rows.seatsEverOwned.getOrDefault(fan, Set.of()).stream()
                .flatMap(seat -> history.seat(seat).tickets().upTo(time).stream())
                .anyMatch(tickets ->
                        tickets.stream().anyMatch(ticket -> ticket.fan().equals(fan)));
    }

    public WaitGraph graph() {
        return cycle != null ? cycle.graph() : history.graphs.at(time, WaitGraph.EMPTY);
    }

    public String nameOf(LockTarget target) {
        return history.header().nameOf(target);
    }

    public List<Lock> locksOnSeat(String seat) {
        return locksOn(Ticketing.seat(seat));
    }

    public List<Lock> locksOn(LockTarget target) {
        return history.locksOn(target).at(time, List.of());
    }

    public Optional<FanState> fan(String name) {
        Optional<FanState> state = history.fan(name).at(time);
        return cycle == null ? state : state.map(cycle::caught);
    }

    /** What the fan waits for. Its state keeps that until its step is answered, though a later look may show it running on. */
    public Optional<Wait> waitOf(FanState fan) {
        return Optional.ofNullable(fan.blocked())
                .filter(wait -> !(fan.cause() instanceof Event.LocksSeen)
                        || graph().waitOf(fan.fan()).isPresent());
    }

    /** The last error that the fan has had. */
    public Optional<Event.StepFailed> lastError(String fan) {
        return history.fan(fan).upTo(time).stream()
                .flatMap(state -> state.cause() instanceof Event.StepFailed failed ? Stream.of(failed) : Stream.empty())
                .reduce((earlier, later) -> later);
    }

    /** In the order sent. */
    public List<Step> steps(String fan) {
        return history.steps.of(history, fan, time);
    }

    /** The steps of several fans, in the order sent. */
    public List<Step> steps(Collection<String> fans) {
        return fans.stream()
                .flatMap(fan -> steps(fan).stream())
                .sorted(Comparator.comparingLong(Step::sentAt))
                .toList();
    }

    public boolean isInTransaction(String fan) {
        List<Step> steps = steps(fan);
        return !steps.isEmpty() && steps.get(steps.size() - 1).leavesTransactionOpen();
    }

    /** The order that the named fans' reads and writes force. Empty if none was looked for, as in a crowd or an old recording. */
    public Optional<Event.OrderFound> order() {
        Series<Event.OrderFound> orders = history.steps.orders;
        return orders.size() == 0 || history.hasCrowd() || isCrowdReleased()
                ? Optional.empty()
                : Optional.of(orders.at(time, Event.OrderFound.NONE));
    }

    /** The name of what the fans' committed work comes to, if it fits no order. */
    public Optional<Anomaly> anomaly() {
        return order().filter(Event.OrderFound::settled).map(Event.OrderFound::anomaly);
    }

    /** When the step just taken began. An aside keeps the step before it; after the verdict there is none, and this is now. */
    public long latestStepBegan() {
        Series<Event.Beat> beats = history.beats();
        int index = beats.countAt(time) - 1;
        if (index < 0) {
            return 0;
        }
        long told = beats.time(index);
        if (namedFans().stream().map(history::fan).anyMatch(log -> log.countAt(time) > log.countAt(told))) {
            return told;
        }
        while (index > 0 && history.isAside(index)) {
            index--;
        }
        Event.Beat.Kind kind = beats.get(index).kind();
        return index > 0 && (kind == Event.Beat.Kind.STEP || kind == Event.Beat.Kind.ANSWER)
                ? beats.time(index - 1)
                : time;
    }

    public List<String> namedFans() {
        return history.fans.named.upTo(time);
    }

    /** The size of the crowd, or 0 before it is released. */
    public int crowd() {
        return history.crowds.at(time).map(Event.CrowdReleased::size).orElse(0);
    }

    /** In a round, that is when the doors open, even if nobody is simulated. */
    public boolean isCrowdReleased() {
        return history.crowds.countAt(time) > 0;
    }

    /** Whether the crowd has all come and gone, and the story has moved on to what came of it. */
    public boolean isCrowdOver() {
        Event.Beat.Kind kind = beat().kind();
        return isCrowdReleased()
                && count(Count.FANS_BUSY) == 0
                && (kind == Event.Beat.Kind.ANSWER
                        || kind == Event.Beat.Kind.VERDICT
                        || kind == Event.Beat.Kind.CLOSING);
    }

    public int deadlocks() {
        return history.fans.deadlocks.countAt(time);
    }

    /** The last deadlock while it is still news: until its victim moves on, or in a crowd for a moment. */
    public Optional<Deadlock> freshDeadlock() {
        return history.fans.deadlocks.at(time).filter(deadlock -> {
            if (isCrowdReleased()) {
                return time - deadlock.at() < VICTIM_SHOWN_MICROS;
            }
            return history.beats().countAt(time) - history.beats().countAt(deadlock.at()) < 2;
        });
    }

    /** Microseconds until the server next checks a standing cycle. Each waiter checks once. */
    public OptionalLong detectorIn() {
        long timeout = history.header().database().deadlockTimeoutMillis() * 1000;
        return graph().edges().stream()
                .filter(WaitGraph.Edge::onCycle)
                .mapToLong(edge -> edge.cause().since() + timeout - time)
                .filter(left -> left > 0 && cycle == null)
                .min();
    }

    public Map<String, Integer> errors() {
        return tally(history.fans.errors);
    }

    public Map<String, Integer> effects() {
        return tally(history.fans.effects);
    }

    private Map<String, Integer> tally(Map<String, Series<String>> byKey) {
        Map<String, Integer> counts = new TreeMap<>();
        byKey.forEach((key, series) -> counts.put(key, series.countAt(time)));
        counts.values().removeIf(count -> count == 0);
        return counts;
    }

    /** The number of the beat in force; the opening is 0. */
    public int step() {
        return Math.max(0, history.beats().countAt(time) - 1);
    }

    public Event.Beat beat() {
        return cycle != null ? cycle.beat(this) : history.beats().at(time, new Event.Beat(Event.Beat.Kind.OPENING, ""));
    }

    /** The question with choices that is open, from the step that asks it up to and including the step that reveals its answer. */
    public Optional<Question> question() {
        return history.room.questionAt(step());
    }

    public Focus focus() {
        return history.room.focus.at(time, Focus.ALL);
    }

    /** Whether another run stands as this one does: the same rows, locks and waits, and fans on the same lines. */
    public boolean standsLike(Moment other) {
        return facts().equals(other.facts());
    }

    private List<Object> facts() {
        return List.of(
                history.venue().seats().stream()
                        .map(seat -> List.of(state(seat.id()), owners(seat.id())))
                        .toList(),
                List.of(stock(), count(Count.TICKETS), errors(), graph().locks()),
                graph().edges().stream()
                        .map(edge -> List.of(edge.waiter(), edge.blocker()))
                        .toList(),
                namedFans().stream()
                        .flatMap(name -> fan(name).stream())
                        .map(fan -> List.of(fan.phase(), fan.line(), fan.attempt()))
                        .toList());
    }

    /** "12A: Ana and Ben" for the first hundred seats sold twice, and the same for the counter. Do not count it. */
    public List<String> oversales() {
        return oversales(100);
    }

    /** The same for the first few seats, and then how many more there are: "and 1,580 more seats". */
    public List<String> oversalesInBrief(int seats) {
        List<String> lines = oversales(seats);
        long more = oversoldSeats().count() - seats;
        if (more > 0) {
            lines.add(seats, "and " + Words.count(more, "more seat"));
        }
        return lines;
    }

    private List<String> oversales(int seats) {
        List<String> lines = new ArrayList<>();
        oversoldSeats().limit(seats).forEach(seat -> lines.add(seat + ": " + Words.list(owners(seat), 4)));
        if (count(Count.COUNTER_TICKETS) > openingStock()) {
            lines.add("stock of " + Words.number(openingStock()) + ": "
                    + Words.list(counterTickets().stream().map(Ticket::fan).toList(), 4));
        }
        return lines;
    }
}
