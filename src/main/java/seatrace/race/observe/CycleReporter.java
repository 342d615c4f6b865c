package seatrace.race.observe;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import seatrace.engine.DatabaseProbe;
import seatrace.engine.DbSession;
import seatrace.engine.LockSnapshot;
import seatrace.race.fans.FanScheduler;
import seatrace.race.fans.Lease;
import seatrace.race.setup.Recorder;
import seatrace.trace.Event;
import seatrace.trace.Wait;

/** Records the server's own account of a deadlock, on the thread of the fan who lost it. */
public final class CycleReporter {
    private final Recorder recorder;
    private final FanScheduler scheduler;
    private final DatabaseProbe probe;

    public CycleReporter(Recorder recorder, FanScheduler scheduler, DatabaseProbe probe) {
        this.recorder = recorder;
        this.scheduler = scheduler;
        this.probe = probe;
    }

    public void report(DbSession victim, SQLException error) {
        Map<Integer, Lease> leases = scheduler.leases();
        List<LockSnapshot.Waiting> cycle;
        try {
            cycle = new ArrayList<>(probe.brokenCycle(victim.id()));
        } catch (SQLException e) {
            // The deadlock is still counted. If the server is lost, the observer will say so.
            return;
        }
        IntFunction<String> name = session ->
                Optional.ofNullable(leases.get(session)).map(Lease::fan).orElse("session " + session);
        Collections.rotate(
                cycle,
                -cycle.stream().map(LockSnapshot.Waiting::session).toList().indexOf(victim.id()));
        if (!cycle.isEmpty()) {
            recorder.record(new Event.CycleReported(cycle.stream()
                    .map(wait -> new Wait(
                            name.apply(wait.session()),
                            List.of(name.apply(wait.blockers().get(0))),
                            requireNonNull(wait.target()),
                            requireNonNull(wait.mode()),
                            false,
                            recorder.now()))
                    .toList()));
        }
    }
}
