package seatrace.race.setup;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import seatrace.engine.Changes;
import seatrace.engine.FanPool;
import seatrace.engine.Replica;
import seatrace.engine.Schema;
import seatrace.engine.Servers;
import seatrace.engine.Sql;
import seatrace.engine.redis.RedisGroup;
import seatrace.io.BadInputException;
import seatrace.scenario.Cue;
import seatrace.scenario.Scenario;
import seatrace.scenario.script.Action;
import seatrace.trace.Event;
import seatrace.trace.Fault;
import seatrace.trace.KeyStore;
import seatrace.trace.SeatRow;

/** A race's other servers, Redis and the replica: what fans and faults do to them, and what they hold. */
public final class AuxiliaryServers implements AutoCloseable {
    public static final String REPLICA = "replica";

    private final Scenario.Auxiliaries extras;
    private @Nullable RedisGroup redis;
    private @Nullable Replica replica;
    private @Nullable FanPool replicaPool;
    private boolean paused;
    private Event.KeysSeen keys = new Event.KeysSeen(List.of());
    private Event.ReplicaSeen rows = new Event.ReplicaSeen(Map.of(), 0, false);

    AuxiliaryServers(Scenario scenario) {
        extras = scenario.auxiliaries();
    }

    void start(Servers servers, Schema schema, Scenario scenario) throws SQLException {
        if (extras.redis() > 0) {
            redis = servers.redis(
                    extras.redis(),
                    extras.redisReplica(),
                    scenario.order().stream()
                            .anyMatch(cue ->
                                    cue instanceof Cue.InjectFault harm && harm.kind() == Cue.InjectFault.Kind.KILL));
        }
        if (extras.replica()) {
            Replica started = schema.replicate();
            replica = started;
            replicaPool = new FanPool(
                    started,
                    scenario.database().pool(),
                    0,
                    scenario.database().isolation().toString());
            while (started.bytesBehind() > 0) {
                LockSupport.parkNanos(2_000_000);
            }
        }
    }

    /** Puts the keys as the scenario begins with them. */
    public synchronized void begin(long clock) {
        keys = new Event.KeysSeen(List.of());
        if (redis == null) {
            return;
        }
        redis.clear();
        for (Action.Redis command : extras.redisSetup()) {
            for (String server : redis.names()) {
                try {
                    redis.run(server, command.with(name -> ":" + name), clock);
                } catch (RedisGroup.Refusal e) {
                    throw new BadInputException("the Redis setup failed: " + e.getMessage());
                }
            }
        }
    }

    public boolean isEmpty() {
        return redis == null && replica == null;
    }

    /** To follow the SQL server's name. */
    String products() {
        return redis == null ? "" : " + " + redis.product();
    }

    public RedisGroup redis() throws RedisGroup.Refusal {
        if (redis == null) {
            throw new RedisGroup.Refusal("this race has no Redis");
        }
        return redis;
    }

    public Optional<FanPool> poolFor(String connection) {
        return Optional.ofNullable(connection.equals(REPLICA) ? replicaPool : null);
    }

    /** Records what has changed. Returns whether every replica that is being fed has caught up. */
    public synchronized boolean look(Recorder recorder) throws SQLException {
        boolean caughtUp = true;
        if (redis != null) {
            if (redis.hasReplica()) {
                // Expiring a key is a write too, which the replica must be given time for.
                redis.look(recorder.clock());
                caughtUp = !redis.isBehind();
            }
            Event.KeysSeen now = new Event.KeysSeen(redis.look(recorder.clock()));
            if (!now.equals(keys)) {
                keys = now;
                recorder.record(now);
            }
        }
        if (replica != null) {
            long behind = replica.bytesBehind();
            caughtUp &= paused || behind == 0;
            Map<String, SeatRow> seats = new HashMap<>();
            Sql.rows(
                            replica.observer(),
                            "SELECT id, state, fan, version, fence FROM seats WHERE NOT (" + Changes.UNTOUCHED_SEAT
                                    + ")")
                    .forEach(row -> seats.put(
                            row.get(0),
                            new SeatRow(
                                    row.get(1),
                                    row.get(2).isEmpty() ? null : row.get(2),
                                    null,
                                    Long.parseLong(row.get(3)),
                                    Long.parseLong(row.get(4)))));
            Event.ReplicaSeen now = new Event.ReplicaSeen(Map.copyOf(seats), behind, paused);
            if (!now.equals(rows)) {
                rows = now;
                recorder.record(now);
            }
        }
        return caughtUp;
    }

    /** When the next key expires, on the scenario's clock. */
    public synchronized LongStream expiries() {
        return keys.stores().stream()
                .filter(KeyStore::serves)
                .flatMap(store -> store.keys().stream())
                .flatMap(key -> Stream.ofNullable(key.until()))
                .mapToLong(Long::longValue);
    }

    public synchronized void inflict(Fault fault) throws SQLException {
        boolean pause = fault.kind() == Fault.Kind.PAUSE;
        switch (fault.kind()) {
            case EXPIRE -> requireNonNull(redis).expire(fault.subject());
            case KILL -> requireNonNull(redis).kill(fault.subject());
            case FAIL_OVER -> requireNonNull(redis).failOver();
            default -> {
                if (redis != null && redis.hasReplica()) {
                    redis.pause(pause);
                }
                if (replica != null) {
                    replica.pause(pause);
                    paused = pause;
                }
            }
        }
    }

    @Override
    public synchronized void close() {
        Optional.ofNullable(redis).ifPresent(RedisGroup::close);
        Optional.ofNullable(replicaPool).ifPresent(FanPool::close);
        Optional.ofNullable(replica).ifPresent(Replica::close);
    }
}
