package seatrace.race.fans;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import seatrace.engine.DbSession;
import seatrace.engine.Untyped;
import seatrace.engine.redis.RedisGroup;
import seatrace.scenario.FanPlan;
import seatrace.scenario.script.BoundSql;
import seatrace.scenario.script.Script;
import seatrace.trace.Ending;

/**
 * A fan is data, not a thread. The {@link FanScheduler} owns {@link #status}; the rest belongs to whichever worker is running
 * the fan's step.
 */
public final class Fan {
    /** The connection that a script uses until it names another. */
    static final String POOLED = "pool";

    public enum Status {
        /** Before a step, waiting to be told. */
        READY,
        QUEUED,
        WORKING,
        /** Behind a timer: asleep, backing off or paying. */
        TIMED,
        PARKED,
        ENDED
    }

    public final FanPlan plan;
    public final boolean named;
    final boolean walksAway;
    /** What the results so far have set. The rest is in the plan. */
    final Map<String, @Nullable Object> columns = new HashMap<>(4);

    public final Map<String, DbSession> sessions = new HashMap<>(2);
    final List<DbSession> finishedWith = new ArrayList<>(0);

    /** The plan's script, with whatever has been typed into it. */
    Script script;

    /** Set while a typed statement is under way. */
    volatile @Nullable CompletableFuture<Reply> reply;

    boolean hasTyped;
    public Status status = Status.READY;
    public boolean selfDriven;
    /** Goes up whenever the status is set, so that a late timer or a stale look can tell. */
    public long serial;

    String connection = POOLED;
    String redis = RedisGroup.FIRST;
    int position;
    /** A frozen fan takes no step. One that was asked of it meanwhile is taken on waking. */
    public volatile boolean frozen;

    boolean owesStep;
    /** Whether it has sent anything to any server. */
    public volatile boolean hasBegun;

    int attempt = 1;
    int linesRun;
    long rows;
    boolean justRetried;
    /** What the last step was sent with, which the next often shares. */
    Map<String, String> sentWith = Map.of();

    @Nullable
    Ending ending;

    String detail = "";

    /** Set from outside, to end the fan wherever it is. */
    volatile @Nullable Ending doom;

    public volatile @Nullable InFlight inFlight;

    /** The statement that the server has now, and the text values bound to it. */
    public record InFlight(DbSession session, BoundSql sql, List<String> texts) {}

    public Fan(FanPlan plan, boolean named, boolean selfDriven, boolean walksAway) {
        this.plan = plan;
        script = plan.script();
        this.named = named;
        this.selfDriven = selfDriven;
        this.walksAway = walksAway;
        toTheTop();
    }

    public String name() {
        return plan.name();
    }

    public Script.Line line() {
        return script.lines().get(position);
    }

    public boolean isBusy() {
        return status == Status.WORKING || status == Status.TIMED;
    }

    boolean isInTransaction() {
        return sessions.values().stream().anyMatch(DbSession::isInTransaction);
    }

    void toTheTop() {
        position = 0;
        linesRun = 0;
        rows = 0;
        connection = POOLED;
        redis = RedisGroup.FIRST;
        columns.clear();
    }

    boolean has(String variable) {
        return columns.containsKey(variable) || plan.variable(variable) != null;
    }

    @Nullable
    Object get(String variable) {
        if (columns.containsKey(variable)) {
            return columns.get(variable);
        }
        Object given = plan.variable(variable);
        return given instanceof String text && !variable.startsWith("seat") ? new Untyped(text) : given;
    }

    void answer(Reply answer) {
        CompletableFuture<Reply> waiting = reply;
        if (waiting != null) {
            reply = null;
            waiting.complete(answer);
        }
    }

    /** Rolls back whatever is open, and is done with every connection. */
    void letGo() {
        sessions.values().forEach(DbSession::rollBack);
        finishedWith.addAll(sessions.values());
        sessions.clear();
    }
}
