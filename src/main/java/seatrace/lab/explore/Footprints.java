package seatrace.lab.explore;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import seatrace.race.fans.FanListener;
import seatrace.scenario.Isolation;
import seatrace.scenario.Scenario;
import seatrace.scenario.StoredCode;
import seatrace.scenario.script.Action;
import seatrace.scenario.script.Script;
import seatrace.sql.SqlSummary;
import seatrace.sql.StatementKind;

/** Works out the footprints of a scenario's steps. Whatever could make an order matter in a way that it does not see turns it off. */
final class Footprints {
    /** With any of these in the scripts, a read may see, lock or draw something beyond the committed rows. */
    private static final Pattern UNUSUAL = Pattern.compile(
            "serializable|uncommitted|autocommit|nextval|setval|currval|lastval|last_insert_id|rand(om)?|uuid.*|gen_random.*|txid_.*|pg_.*|xm(in|ax)|ctid|(information|performance)_schema");

    private static final Set<String> STORED_CODE = Set.of("function", "procedure", "trigger", "view", "rule", "policy");
    private static final Set<String> LINKS = Set.of("references", "partition", "inherits", "sequence");

    private final boolean anyStepMoves;
    private final boolean statementsMove;
    private final boolean tablesAreLinked;

    Footprints(Scenario scenario) {
        List<SqlSummary> setup = scenario.database().setupStatements();
        anyStepMoves = !scenario.hasPrograms()
                && !scenario.auxiliaries().pgbouncer()
                && scenario.database().pool() >= scenario.fans().size()
                && scenario.auxiliaries().redis() == 0
                && !scenario.hasStatement(sql -> sql.has(SqlSummary.Trait.CLOCK)
                        || sql.has(SqlSummary.Trait.TIMEOUT)
                        || sql.has(SqlSummary.Trait.SESSION_STATE))
                && scenario.scripts().stream()
                        .noneMatch(script -> script.reads("now")
                                || script.reads("hold_until")
                                || script.does(Action.On.class::isInstance)
                                || loops(script))
                && setup.stream().noneMatch(StoredCode::readsClock);
        Isolation level = scenario.database().isolation();
        statementsMove = (level == Isolation.READ_COMMITTED || level == Isolation.REPEATABLE_READ)
                && !scenario.hasStatement(sql -> sql.has(SqlSummary.Trait.ADVISORY)
                        || !(sql.kind().isOrdinary() || sql.kind() == StatementKind.SET)
                        || sql.names().stream().anyMatch(UNUSUAL.asMatchPredicate()))
                // MySQL's other storage engines have no transactions.
                && setup.stream()
                        .allMatch(sql -> Collections.disjoint(sql.names(), STORED_CODE)
                                && (!sql.names().contains("engine")
                                        || sql.names().contains("innodb")));
        tablesAreLinked = setup.stream().anyMatch(sql -> !Collections.disjoint(sql.names(), LINKS));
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

    /** {@code ran} is empty for a step that was eventful. */
    Footprint of(Optional<List<FanListener.Ran>> ran) {
        return ran.filter(statements -> anyStepMoves)
                .map(statements -> statements.stream().map(this::of).reduce(Footprint.NOTHING, Footprint::and))
                .orElse(Footprint.FIXED);
    }

    private Footprint of(FanListener.Ran ran) {
        SqlSummary sql = ran.sql();
        if (sql.kind() == StatementKind.BEGIN
                && !ran.wasInTransaction()
                && !sql.names().contains("snapshot")) {
            return Footprint.NOTHING;
        }
        if (statementsMove && sql.kind() == StatementKind.READ) {
            return Footprint.READ;
        }
        if (statementsMove
                && ran.isInTransaction()
                && (sql.kind().changesRows() || sql.kind() == StatementKind.LOCKING_READ)) {
            return new Footprint(
                    Footprint.Kind.WRITE,
                    tablesAreLinked
                            ? Set.of("")
                            : sql.uses().stream()
                                    .map(use -> use.table().toLowerCase(Locale.ROOT))
                                    .collect(Collectors.toSet()));
        }
        return Footprint.ANYTHING;
    }
}
