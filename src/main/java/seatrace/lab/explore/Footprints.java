package seatrace.lab.explore;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import seatrace.race.fans.FanListener;
import seatrace.scenario.Definitions;
import seatrace.scenario.Engine;
import seatrace.scenario.Isolation;
import seatrace.scenario.Scenario;
import seatrace.scenario.script.Action;
import seatrace.scenario.script.Script;
import seatrace.sql.SqlSummary;
import seatrace.sql.StatementKind;

/**
 * Works out the footprints of a scenario's steps. A step may change places only if its statements are fully understood and set
 * off no stored code. Whatever could make an order matter in a way that it does not see turns it off.
 */
final class Footprints {
    /** With any of these in reach, a read may see, lock or draw something beyond the committed rows. */
    private static final String UNUSUAL =
            "serializable|uncommitted|autocommit|setval|currval|lastval|last_insert_id|rand(om)?|txid_.*|pg_(?!catalog).*|get_lock|xm(in|ax)|ctid|(information|performance)_schema";

    private static final Set<String> LINKS = Set.of("references", "partition", "inherits", "sequence");

    /** It stands among the tables of a step whose time may be stored, and later sorted by. */
    private static final String CLOCK = "(the clock)";

    private final Definitions definitions;
    private final boolean anyStepMoves;
    private final boolean statementsMove;
    private final boolean commitsMove;
    private final boolean tablesAreLinked;
    private final boolean beginSetsTime;

    Footprints(Scenario scenario) {
        definitions = new Definitions(scenario);
        List<SqlSummary> setup = scenario.database().setupStatements();
        boolean readsClock = scenario.hasStatement(definitions::readsClock);
        anyStepMoves = !scenario.hasPrograms()
                && !scenario.auxiliaries().pgbouncer()
                && scenario.database().pool() >= scenario.fans().size()
                && scenario.auxiliaries().redis() == 0
                && !scenario.hasStatement(
                        sql -> sql.has(SqlSummary.Trait.TIMEOUT) || sql.has(SqlSummary.Trait.SESSION_STATE))
                && scenario.scripts().stream()
                        .noneMatch(script -> script.reads("now")
                                || script.reads("hold_until")
                                || script.does(Action.On.class::isInstance)
                                || (readsClock && script.does(Action.Sleep.class::isInstance))
                                || loops(script));
        Isolation level = scenario.database().isolation();
        statementsMove = (level == Isolation.READ_COMMITTED || level == Isolation.REPEATABLE_READ)
                && !scenario.hasStatement(sql -> !(sql.kind().isOrdinary() || sql.kind() == StatementKind.SET)
                        || definitions.mayChangeSchema(sql)
                        || definitions.reach(sql).mentions(UNUSUAL))
                // MySQL's other storage engines have no transactions.
                && setup.stream()
                        .allMatch(sql ->
                                !sql.names().contains("engine") || sql.names().contains("innodb"));
        // A snapshot that lasts is of every table at once.
        commitsMove = statementsMove
                && level == Isolation.READ_COMMITTED
                && !scenario.hasStatement(sql -> sql.isolation() != null);
        tablesAreLinked = setup.stream().anyMatch(sql -> !Collections.disjoint(sql.names(), LINKS));
        beginSetsTime = readsClock && scenario.database().engine() == Engine.POSTGRES;
    }

    /** Whether a fan in a loop must give way depends on the order so far. */
    private static boolean loops(Script script) {
        return IntStream.range(0, script.lines().size()).anyMatch(i -> {
            Action action = script.lines().get(i).action() instanceof Action.IfNone branch
                    ? branch.then()
                    : script.lines().get(i).action();
            String label = action instanceof Action.Goto jump
                    ? jump.label()
                    : action instanceof Action.OnError handler ? handler.label() : null;
            return label != null && script.indexOf(label) < i;
        });
    }

    boolean anyStepMoves() {
        return anyStepMoves;
    }

    Follower follower() {
        return new Follower();
    }

    /** Follows one trial, since a commit's footprint is that of the writes before it. */
    final class Follower {
        private final Map<String, Footprint> uncommitted = new HashMap<>();
        private boolean lostTrack;

        /** For a step in which somebody waited, failed or started again. */
        Footprint fixed() {
            lostTrack = true;
            return Footprint.FIXED;
        }

        /** {@code paused} are the statements that the step left half done, {@code inTransaction} or not. */
        Footprint of(String fan, List<FanListener.Ran> ran, List<SqlSummary> paused, boolean inTransaction) {
            Footprint all = anyStepMoves ? Footprint.NOTHING : Footprint.FIXED;
            for (FanListener.Ran one : ran) {
                all = all.and(of(fan, one.sql(), one.wasInTransaction(), one.isInTransaction()));
            }
            for (SqlSummary sql : paused) {
                all = all.and(inTransaction ? of(fan, sql, true, true) : Footprint.ANYTHING);
            }
            return all;
        }

        private Footprint of(String fan, SqlSummary sql, boolean wasInTransaction, boolean isInTransaction) {
            Footprint own = ofStatement(sql, wasInTransaction);
            boolean writes = own.kind().compareTo(Footprint.Kind.WRITE) >= 0 && sql.kind() != StatementKind.BEGIN;
            Footprint pending = uncommitted.getOrDefault(fan, Footprint.NOTHING).and(writes ? own : Footprint.NOTHING);
            uncommitted.put(fan, isInTransaction ? pending : Footprint.NOTHING);
            if (isInTransaction
                    ? sql.kind() != StatementKind.COMMIT
                    : (!wasInTransaction && own.kind() == Footprint.Kind.READ)) {
                return own;
            }
            return commitsMove && !(lostTrack && wasInTransaction)
                    ? pending.and(own).and(new Footprint(Footprint.Kind.COMMIT, Set.of()))
                    : Footprint.ANYTHING;
        }
    }

    private Footprint ofStatement(SqlSummary sql, boolean wasInTransaction) {
        if (sql.kind() == StatementKind.BEGIN
                && !wasInTransaction
                && !sql.names().contains("snapshot")) {
            return beginSetsTime ? new Footprint(Footprint.Kind.WRITE, Set.of(CLOCK)) : Footprint.NOTHING;
        }
        if (!statementsMove || definitions.reach(sql).runsCode()) {
            return Footprint.ANYTHING;
        }
        if (sql.kind() == StatementKind.COMMIT) {
            return Footprint.NOTHING;
        }
        boolean writes = sql.kind().changesRows() || sql.kind() == StatementKind.LOCKING_READ;
        if (!sql.isUnderstood() || !(writes || sql.kind() == StatementKind.READ)) {
            return Footprint.ANYTHING;
        }
        boolean timed = definitions.readsClock(sql);
        return new Footprint(
                writes || timed ? Footprint.Kind.WRITE : Footprint.Kind.READ,
                Stream.concat(
                                sql.uses().stream()
                                        .map(use -> tablesAreLinked
                                                ? ""
                                                : use.table().toLowerCase(Locale.ROOT)),
                                timed ? Stream.of(CLOCK) : Stream.empty())
                        .collect(Collectors.toSet()));
    }
}
