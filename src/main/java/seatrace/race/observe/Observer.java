package seatrace.race.observe;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import seatrace.engine.LockSnapshot;
import seatrace.engine.RowChange;
import seatrace.race.fans.FanScheduler;
import seatrace.race.fans.FanStatus;
import seatrace.race.fans.Lease;
import seatrace.race.setup.RaceDatabase;
import seatrace.race.setup.Recorder;
import seatrace.race.setup.Workload;
import seatrace.trace.Event;
import seatrace.trace.Wait;

/** Watches the server from outside the fans' pool. If the server fails it, it stops the race and throws. */
public final class Observer {
    private final Recorder recorder;
    private final FanScheduler scheduler;
    private final RaceDatabase database;

    @GuardedBy("this")
    private final LockReader reader;

    @GuardedBy("this")
    private final HoldExpiries holds;

    @GuardedBy("this")
    private Event.LocksSeen seen = new Event.LocksSeen(List.of(), List.of());

    @GuardedBy("this")
    private Event.Audited audited = new Event.Audited(Map.of(), Map.of());

    @GuardedBy("this")
    private long watchedChangesSeen = -1;

    public Observer(Recorder recorder, FanScheduler scheduler, RaceDatabase database) {
        this.recorder = recorder;
        this.scheduler = scheduler;
        this.database = database;
        reader = new LockReader(recorder);
        holds = new HoldExpiries(recorder);
        record(database.opening());
        // A hold that was over before the race is no event of it.
        holds.takeExpired();
    }

    /**
     * Takes one look. Returns whether the closely watched fans are at rest: none is in a statement, or the server reports
     * those blocked. The lock views are not one snapshot, so a blocked fan counts only when two looks agree.
     */
    public synchronized boolean look(boolean thorough) {
        long changes = scheduler.watchedChanges();
        Map<Integer, Lease> before = scheduler.leases();
        Set<Integer> pooled = database.pool().sessionIds();
        try {
            LockSnapshot snapshot = database.probe().look(pooled, thorough);
            readRows();
            boolean caughtUp = database.auxiliaries().look(recorder);
            // Were a fan to move on now, a wait of its last statement would be pinned on its next.
            return scheduler.whileStill(() -> recordLocks(snapshot, before, pooled, changes)) && caughtUp;
        } catch (SQLException e) {
            throw scheduler.fail(database.failure(e));
        }
    }

    private synchronized boolean recordLocks(
            LockSnapshot snapshot, Map<Integer, Lease> before, Set<Integer> pooled, long changes) {
        Event.LocksSeen now =
                database.auxiliaries().withRedisWaits(reader.read(snapshot, before, scheduler.leases(), pooled));
        boolean agreed = changes == watchedChangesSeen && watchedWaits(now).equals(watchedWaits(seen));
        if (!now.equals(seen)) {
            recorder.record(now);
        }
        seen = now;
        watchedChangesSeen = changes;
        Set<String> blocked = blocked();
        return changes == scheduler.watchedChanges()
                && scheduler.namedFans().stream()
                        .filter(fan -> fan.role().closelyWatched() && fan.status() == FanStatus.WORKING)
                        .allMatch(fan -> agreed && blocked.contains(fan.name()));
    }

    private List<Wait> watchedWaits(Event.LocksSeen locks) {
        return locks.waits().stream()
                .filter(wait -> scheduler
                        .fan(wait.waiter())
                        .filter(fan -> fan.role().closelyWatched())
                        .isPresent())
                .toList();
    }

    /** Takes in what has been committed, and notes the holds that the clock has passed. */
    public synchronized void readRows() {
        List<Event> events = new ArrayList<>();
        try {
            for (RowChange change : database.probe().drain()) {
                database.formats().stream()
                        .filter(format -> format.table().equals(change.table()))
                        .forEach(format -> format.translate(change, events));
            }
        } catch (SQLException e) {
            throw scheduler.fail(database.failure(e));
        }
        record(events);
        holds.takeExpired().forEach(seat -> recorder.record(new Event.HoldRanOut(seat)));
    }

    private synchronized void record(List<Event> events) {
        for (Event event : events) {
            if (event instanceof Event.SeatChanged changed) {
                holds.note(changed);
            }
            audited = event instanceof Event.Audited answers ? answers : audited;
            recorder.record(event);
        }
    }

    /** When the next hold or key runs out, on the scenario's clock. */
    public synchronized OptionalLong nextExpiry() {
        return LongStream.concat(holds.ends(), database.auxiliaries().expiries())
                .min();
    }

    /** Asks the scenario's rules again. Behind a lock on a whole table, the last answer stands. */
    public synchronized void checkRules() {
        try {
            Event.Audited now = database.rules().check().orElse(audited);
            if (!now.equals(audited)) {
                record(List.of(now));
            }
        } catch (SQLException e) {
            throw scheduler.fail(database.failure(e));
        }
    }

    public synchronized Workload.Sales sales(long openingStock) {
        try {
            return database.workload().sales(database.observer(), openingStock);
        } catch (SQLException e) {
            throw scheduler.fail(database.failure(e));
        }
    }

    /** Who was waiting at the last look. */
    public synchronized Set<String> blocked() {
        return seen.waits().stream().map(Wait::waiter).collect(Collectors.toSet());
    }
}
