package seatrace.race.observe;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import seatrace.engine.DatabaseProbe;
import seatrace.engine.FanPool;
import seatrace.engine.LockSnapshot;
import seatrace.race.fans.ConnectionLeases;
import seatrace.race.fans.Fan;
import seatrace.race.fans.FanScheduler;
import seatrace.race.setup.AuxiliaryServers;
import seatrace.race.setup.RaceDatabase;
import seatrace.race.setup.Recorder;
import seatrace.race.setup.RuleChecker;
import seatrace.trace.Event;
import seatrace.trace.SeatRow;
import seatrace.trace.Wait;

/** Watches the server from outside the fans' pool, and writes what it sees into the trace. */
public final class Observer {
    private final Recorder recorder;
    private final FanScheduler floor;
    private final FanPool pool;
    private final DatabaseProbe watch;
    private final AuxiliaryServers outposts;
    private final LockReader reader;
    private final RuleChecker audit;
    private final Map<String, Long> holdsUntil = new TreeMap<>();
    private Event.LocksSeen seen = new Event.LocksSeen(List.of(), List.of());
    private Event.Audited audited = new Event.Audited(Map.of(), Map.of());
    private long namedChangesSeen = -1;

    public Observer(Recorder recorder, FanScheduler floor, RaceDatabase rig) {
        this.recorder = recorder;
        this.floor = floor;
        pool = rig.pool;
        watch = rig.watch;
        outposts = rig.outposts;
        audit = rig.audit;

        reader = new LockReader(recorder);
        recordRows(rig.opening);
        holdsUntil.values().removeIf(until -> until <= recorder.clock());
    }

    /**
     * Takes one look. Returns whether the named fans are at rest: none is in a statement, or the server reports those
     * blocked. The lock views are not one snapshot, so a blocked fan counts only when two looks agree.
     */
    public synchronized boolean look(boolean thorough) throws SQLException {
        long namedChanges = floor.namedChanges();
        Map<Integer, ConnectionLeases.Lease> before = floor.leases();
        Set<Integer> pooled = pool.sessionIds();
        LockSnapshot sighting = watch.look(pooled, thorough);
        readRows();
        boolean caughtUp = outposts.look(recorder);
        synchronized (floor) {
            Event.LocksSeen now = reader.read(sighting, before, floor.leases(), pooled);
            boolean agreed = namedChanges == namedChangesSeen && namedWaits(now).equals(namedWaits(seen));
            if (!now.equals(seen)) {
                recorder.record(now);
            }
            seen = now;
            namedChangesSeen = namedChanges;
            Set<String> blocked = blocked();
            return caughtUp
                    && namedChanges == floor.namedChanges()
                    && floor.namedFans().stream()
                            .allMatch(fan ->
                                    fan.status != Fan.Status.WORKING || (agreed && blocked.contains(fan.name())));
        }
    }

    /** Takes in what has been committed, and notes the holds that the clock has passed. */
    public synchronized void readRows() throws SQLException {
        recordRows(watch.drain());
        long clock = recorder.clock();
        List<String> ranOut = holdsUntil.entrySet().stream()
                .filter(hold -> hold.getValue() <= clock)
                .map(Map.Entry::getKey)
                .toList();
        for (String seat : ranOut) {
            holdsUntil.remove(seat);
            recorder.record(new Event.HoldRanOut(seat));
        }
    }

    /** When the next hold or key runs out, on the scenario's clock. */
    public synchronized OptionalLong nextExpiry() {
        return LongStream.concat(holdsUntil.values().stream().mapToLong(Long::longValue), outposts.expiries())
                .min();
    }

    private List<Wait> namedWaits(Event.LocksSeen locks) {
        return locks.waits().stream()
                .filter(wait -> floor.named(wait.waiter()).isPresent())
                .toList();
    }

    private void recordRows(List<Event> events) {
        for (Event event : events) {
            if (event instanceof Event.SeatChanged changed) {
                Long lapsed = holdsUntil.remove(changed.seat());
                SeatRow row = changed.row();
                // A hold can run out and be retaken between two looks.
                if (lapsed != null && lapsed <= recorder.clock() && (row == null || !row.isSold())) {
                    recorder.record(new Event.HoldRanOut(changed.seat()));
                }
                if (row != null && row.saysHeld() && row.heldUntil() != null) {
                    holdsUntil.put(changed.seat(), row.heldUntil());
                }
            }
            audited = event instanceof Event.Audited first ? first : audited;
            recorder.record(event);
        }
    }

    /** Asks the scenario's rules again. Behind a lock on a whole table, the last answer stands. */
    public synchronized void audit() throws SQLException {
        Optional<Event.Audited> now = audit.judge();
        if (now.isPresent() && !now.get().equals(audited)) {
            audited = now.get();
            recorder.record(audited);
        }
    }

    public synchronized RuleChecker.Tickets tickets() throws SQLException {
        return audit.tickets();
    }

    public synchronized Set<String> blocked() {
        return seen.waits().stream().map(Wait::waiter).collect(Collectors.toSet());
    }
}
