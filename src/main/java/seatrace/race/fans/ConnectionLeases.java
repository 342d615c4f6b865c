package seatrace.race.fans;

import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import seatrace.engine.DbSession;
import seatrace.race.setup.AuxiliaryServers;
import seatrace.race.setup.RaceDatabase;
import seatrace.race.setup.Recorder;
import seatrace.trace.Event;

/** Who has which pooled connection, and who is next. The {@link FanScheduler}'s monitor guards it. */
public final class ConnectionLeases {
    /** A fan's use of a session during one status. Equal before and after a look, it held throughout. */
    public record Lease(Fan fan, long lease, long serial) {}

    private final RaceDatabase rig;
    private final Recorder recorder;
    private final Deque<Fan> queue = new ArrayDeque<>();
    private final Map<Integer, Lease> bySession = new HashMap<>();
    private int free;
    private long leases;

    ConnectionLeases(RaceDatabase rig, int size, Recorder recorder) {
        this.rig = rig;
        this.recorder = recorder;
        free = size;
    }

    /** Reserves a connection for the fan, or else queues it. */
    boolean reserve(Fan fan) {
        if (free == 0) {
            queue.add(fan);
            recorder.record(new Event.PoolAsked(fan.name(), fan.position));
            return false;
        }
        free--;
        return true;
    }

    /** Cancels a reservation or ends a lease, and returns the fan who now has the reservation. */
    Optional<Fan> passOn() {
        Fan next = queue.poll();
        while (next != null && next.doom != null) {
            next = queue.poll();
        }
        free += next == null ? 1 : 0;
        return Optional.ofNullable(next);
    }

    int queued() {
        return queue.size();
    }

    /** For a fan with a reservation. It may wait for the server, and needs no monitor. */
    DbSession take(Fan fan) {
        try {
            return rig.outposts.poolFor(fan.connection).orElse(rig.pool).take();
        } catch (SQLException e) {
            throw rig.server.failure("cannot get a fan a connection to", e);
        }
    }

    void begin(Fan fan, DbSession session) {
        fan.sessions.put(fan.connection, session);
        bySession.put(session.id(), new Lease(fan, ++leases, 0));
        recorder.record(new Event.Connected(fan.name()));
    }

    Optional<Fan> end(Fan fan, DbSession session) {
        bySession.remove(session.id());
        rig.outposts
                .poolFor(session.id() < 0 ? AuxiliaryServers.REPLICA : Fan.POOLED)
                .orElse(rig.pool)
                .giveBack(session);
        recorder.record(new Event.Disconnected(fan.name()));
        return passOn();
    }

    Map<Integer, Lease> snapshot() {
        Map<Integer, Lease> copy = new HashMap<>();
        bySession.forEach((session, held) -> copy.put(session, new Lease(held.fan(), held.lease(), held.fan().serial)));
        return copy;
    }
}
