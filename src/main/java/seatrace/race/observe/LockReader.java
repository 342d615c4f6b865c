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
import seatrace.race.fans.FanConnections;
import seatrace.race.fans.Lease;
import seatrace.race.setup.Recorder;
import seatrace.sql.SqlSummary;
import seatrace.sql.StatementKind;
import seatrace.trace.Event;
import seatrace.trace.Lock;
import seatrace.trace.LockTarget;
import seatrace.trace.Ticketing;
import seatrace.trace.Wait;

/** Puts fans' names on the server's sessions, leaving out whatever changed hands while the server was answering. */
final class LockReader {
    private static final String IDLE_SESSION = "the pool";

    private final Recorder recorder;
    private Map<List<Long>, Long> sinceByWait = Map.of();

    LockReader(Recorder recorder) {
        this.recorder = recorder;
    }

    Event.LocksSeen read(
            LockSnapshot snapshot, Map<Integer, Lease> before, Map<Integer, Lease> after, Set<Integer> pooled) {
        Function<Integer, Optional<String>> nameOf = session -> {
            Lease then = before.get(session);
            Lease now = after.get(session);
            if (then != null && now != null && then.id() == now.id()) {
                return Optional.of(now.fan());
            }
            return Optional.ofNullable(snapshot.programs().get(session)).map(program -> program + " " + session);
        };
        // Only a session's advisory lock outlives a lease; anything else on an idle session was a lease too short to
        // see.
        Set<Integer> idleHolders = new HashSet<>();
        snapshot.held().stream()
                .filter(held -> held.target() instanceof LockTarget.Advisory && pooled.contains(held.session()))
                .filter(held -> !before.containsKey(held.session()) && !after.containsKey(held.session()))
                .forEach(held -> idleHolders.add(held.session()));
        Function<Integer, Optional<String>> party =
                session -> idleHolders.contains(session) ? Optional.of(IDLE_SESSION) : nameOf.apply(session);

        List<Lock> locks = snapshot.held().stream()
                .flatMap(held -> party
                        .apply(held.session())
                        .map(name -> new Lock(held.target(), name, held.mode(), held.inferred()))
                        .stream())
                .distinct()
                .sorted(Comparator.comparing(
                                (Lock lock) -> recorder.trace().header().nameOf(lock.target()))
                        .thenComparing(Lock::holder)
                        .thenComparing(Lock::mode))
                .toList();
        Map<List<Long>, Long> stillWaiting = new HashMap<>();
        List<Wait> waits = new ArrayList<>();
        for (LockSnapshot.Waiting waiting : snapshot.waiting()) {
            Lease lease = after.get(waiting.session());
            Optional<String> waiter = nameOf.apply(waiting.session());
            List<String> blockers = waiting.blockers().stream()
                    .flatMap(session -> party.apply(session).stream())
                    .distinct()
                    .sorted()
                    .toList();
            if (waiter.isEmpty() || blockers.isEmpty() || !isUnchanged(before.get(waiting.session()), lease)) {
                continue;
            }
            List<Long> key = List.of((long) waiting.session(), waiting.began());
            long since = sinceByWait.getOrDefault(key, recorder.now() - waiting.ageMicros());
            stillWaiting.put(key, since);
            FanConnections.InFlight statement = lease == null ? null : lease.statement();
            waits.add(new Wait(
                    waiter.get(),
                    blockers,
                    waiting.target() != null ? waiting.target() : inferTarget(statement, blockers, locks),
                    waiting.mode() != null
                            ? waiting.mode()
                            : statement == null
                                    ? "row lock"
                                    : inferMode(statement.sql().summary()),
                    waiting.target() == null || waiting.mode() == null,
                    since));
        }
        sinceByWait = stillWaiting;
        waits.sort(Comparator.comparingLong(Wait::since).thenComparing(Wait::waiter));
        return new Event.LocksSeen(locks, List.copyOf(waits));
    }

    private static boolean isUnchanged(@Nullable Lease before, @Nullable Lease after) {
        return before == null || after == null
                ? Objects.equals(before, after)
                : (before.id() == after.id() && before.serial() == after.serial());
    }

    /** The row lock that a statement would take. */
    private static String inferMode(SqlSummary sql) {
        return !sql.rowLock().isEmpty()
                ? sql.rowLock()
                : sql.kind() == StatementKind.INSERT
                        ? "INSERT"
                        : sql.kind() == StatementKind.DELETE ? "FOR UPDATE" : "FOR NO KEY UPDATE";
    }

    /** The server named only a transaction, so take a row of the blocker's that the statement mentions. */
    private LockTarget inferTarget(
            FanConnections.@Nullable InFlight statement, List<String> blockers, List<Lock> locks) {
        List<LockTarget> theirs = locks.stream()
                .filter(lock -> blockers.contains(lock.holder()))
                .map(Lock::target)
                .distinct()
                .toList();
        LockTarget onlyOne = theirs.size() == 1 ? theirs.get(0) : new LockTarget.Unnamed("a row");
        if (statement == null) {
            return onlyOne;
        }
        List<String> values = statement.values().stream().map(String::valueOf).toList();
        Predicate<LockTarget> mentioned = target -> recorder.trace()
                .header()
                .seatOf(target)
                .map(seat -> values.contains(seat) || statement.sql().shown().contains("'" + seat + "'"))
                .orElse(target instanceof LockTarget.Row row
                        && statement.sql().summary().uses(row.table()));
        return theirs.stream()
                .filter(mentioned)
                .findFirst()
                .or(() -> values.stream()
                        .filter(recorder.trace().venue()::has)
                        .findFirst()
                        .map(Ticketing::seat))
                .orElse(onlyOne);
    }
}
