package seatrace.race.observe;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import seatrace.engine.LockSnapshot;
import seatrace.race.fans.ConnectionLeases;
import seatrace.race.fans.Fan;
import seatrace.race.fans.StatementClassifier;
import seatrace.race.setup.Recorder;
import seatrace.trace.Event;
import seatrace.trace.Lock;
import seatrace.trace.Wait;
import seatrace.venue.Venue;

/** Puts fans' names on the server's sessions, leaving out whatever changed hands while the server was answering. */
final class LockReader {
    private static final String IDLE_SESSION = "the pool";

    private final Recorder recorder;
    private Map<List<Long>, Long> sinceByWait = Map.of();

    LockReader(Recorder recorder) {
        this.recorder = recorder;
    }

    Event.LocksSeen read(
            LockSnapshot sighting,
            Map<Integer, ConnectionLeases.Lease> before,
            Map<Integer, ConnectionLeases.Lease> after,
            Set<Integer> pooled) {
        Function<Integer, Optional<String>> nameOf = session -> {
            ConnectionLeases.Lease then = before.get(session);
            ConnectionLeases.Lease now = after.get(session);
            if (then != null && now != null && then.lease() == now.lease()) {
                return Optional.of(now.fan().name());
            }
            return Optional.ofNullable(sighting.programs().get(session)).map(program -> program + " " + session);
        };
        // Only a session's advisory lock outlives a lease; anything else on an idle session was a lease too short to
        // see.
        Set<Integer> idleHolders = new HashSet<>();
        sighting.held().stream()
                .filter(held -> held.target().matches("(advisory|named) lock .*") && pooled.contains(held.session()))
                .filter(held -> !before.containsKey(held.session()) && !after.containsKey(held.session()))
                .forEach(held -> idleHolders.add(held.session()));
        Function<Integer, Optional<String>> party =
                session -> idleHolders.contains(session) ? Optional.of(IDLE_SESSION) : nameOf.apply(session);

        List<Lock> locks = sighting.held().stream()
                .flatMap(held -> party
                        .apply(held.session())
                        .map(name -> new Lock(held.target(), name, held.mode(), held.inferred()))
                        .stream())
                .distinct()
                .sorted(Comparator.comparing(Lock::target)
                        .thenComparing(Lock::holder)
                        .thenComparing(Lock::mode))
                .toList();
        Map<List<Long>, Long> stillWaiting = new HashMap<>();
        List<Wait> waits = new ArrayList<>();
        for (LockSnapshot.Waiting waiting : sighting.waiting()) {
            ConnectionLeases.Lease lease = after.get(waiting.session());
            Optional<String> waiter = nameOf.apply(waiting.session());
            List<String> blockers = waiting.blockers().stream()
                    .flatMap(session -> party.apply(session).stream())
                    .distinct()
                    .sorted()
                    .toList();
            if (waiter.isEmpty() || blockers.isEmpty() || !Objects.equals(lease, before.get(waiting.session()))) {
                continue;
            }
            List<Long> key = List.of((long) waiting.session(), waiting.began());
            long since = sinceByWait.getOrDefault(key, recorder.now() - waiting.ageMicros());
            stillWaiting.put(key, since);
            Fan.InFlight statement = lease == null ? null : lease.fan().inFlight;
            waits.add(new Wait(
                    waiter.get(),
                    blockers,
                    waiting.target() != null ? waiting.target() : inferTarget(statement, blockers, locks),
                    waiting.mode() != null
                            ? waiting.mode()
                            : statement == null ? "row lock" : StatementClassifier.lockMode(statement.sql()),
                    waiting.target() == null || waiting.mode() == null,
                    since));
        }
        sinceByWait = stillWaiting;
        waits.sort(Comparator.comparingLong(Wait::since).thenComparing(Wait::waiter));
        return new Event.LocksSeen(locks, List.copyOf(waits));
    }

    /** The server named only a transaction, so take a row of the blocker's that the statement mentions. */
    private String inferTarget(Fan.@Nullable InFlight statement, List<String> blockers, List<Lock> locks) {
        List<String> theirs = locks.stream()
                .filter(lock -> blockers.contains(lock.holder()))
                .map(Lock::target)
                .distinct()
                .toList();
        if (statement == null) {
            return theirs.size() == 1 ? theirs.get(0) : "a row";
        }
        String sql = statement.sql().shown();
        Venue venue = recorder.trace().venue();
        Predicate<String> mentioned = target -> venue.has(target)
                ? statement.texts().contains(target) || sql.contains("'" + target + "'")
                : sql.contains(target.split(" ", -1)[0]);
        return theirs.stream()
                .filter(mentioned)
                .findFirst()
                .or(() -> statement.texts().stream().filter(venue::has).findFirst())
                .orElse(theirs.size() == 1 ? theirs.get(0) : "a row");
    }
}
