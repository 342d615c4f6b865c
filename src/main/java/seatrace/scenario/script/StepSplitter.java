package seatrace.scenario.script;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import seatrace.sql.SqlSummary;
import seatrace.sql.StatementKind;

/**
 * Cuts a script's steps at the places where a real client can fall in between: at each {@code \;}, and between a write in
 * autocommit and its commit.
 */
public final class StepSplitter {
    private static final String COMMIT = "COMMIT";

    private final Predicate<SqlSummary> writes;

    /** {@code writes} says whether a statement may write, and can run in a transaction. */
    public StepSplitter(Predicate<SqlSummary> writes) {
        this.writes = writes;
    }

    /** An equal script if there is nowhere to cut. */
    public Script split(Script script) {
        List<Script.Line> lines = new ArrayList<>();
        boolean inTransaction = false;
        for (Script.Line line : script.lines()) {
            if (!(line.action() instanceof Action.Sql step)) {
                // After a jump or on another connection, only the run can tell. It passes over a commit that is not
                // needed.
                inTransaction &= !(line.action() instanceof Action.Mark
                        || line.action() instanceof Action.On
                        || line.action() instanceof Action.Release);
                lines.add(line);
                continue;
            }
            List<Script.Line> parts = new ArrayList<>();
            for (BoundSql statement : step.statements()) {
                StatementKind kind = statement.summary().kind();
                boolean heldBack = !inTransaction && writes.test(statement.summary());
                parts.add(part(
                        statement,
                        statement.shown(),
                        !parts.isEmpty(),
                        heldBack ? Action.Sql.Commit.HELD_BACK : Action.Sql.Commit.AS_WRITTEN));
                if (heldBack) {
                    parts.add(part(
                            new BoundSql(
                                    COMMIT,
                                    List.of(),
                                    COMMIT,
                                    statement.place(),
                                    SqlSummary.of(COMMIT, statement.summary().dialect())),
                            COMMIT + " -- by autocommit",
                            true,
                            Action.Sql.Commit.ITSELF));
                }
                // On MySQL, a statement that is not ordinary may commit.
                inTransaction = kind == StatementKind.BEGIN
                        || (inTransaction
                                && kind != StatementKind.COMMIT
                                && kind != StatementKind.ROLLBACK
                                && (kind.isOrdinary() || kind == StatementKind.SET));
            }
            lines.addAll(
                    parts.size() == 1
                            ? List.of(line)
                            : captioned(
                                    parts, line.captions(), step.statements().size() == 1));
        }
        return lines.equals(script.lines()) ? script : new Script(script.name(), script.source(), List.copyOf(lines));
    }

    /**
     * Any part can block or fail, but what the author says of the step's success is true only once its last part has run. A
     * {@code lone} write's first part has the count already, and may have words of its own.
     */
    private static List<Script.Line> captioned(List<Script.Line> parts, Map<String, String> whole, boolean lone) {
        List<Script.Line> lines = new ArrayList<>();
        for (Script.Line part : parts) {
            boolean last = lines.size() == parts.size() - 1;
            Map<String, String> captions = new HashMap<>(whole);
            String uncommitted = captions.remove("uncommitted");
            if (!last) {
                captions.remove("");
            }
            if (lone ? last : !last) {
                captions.remove("none");
            }
            if (lone && !last && uncommitted != null) {
                captions.put("", uncommitted);
            }
            lines.add(new Script.Line(part.place(), part.text(), Map.copyOf(captions), part.action()));
        }
        return lines;
    }

    private static Script.Line part(BoundSql statement, String text, boolean continues, Action.Sql.Commit commit) {
        return new Script.Line(
                statement.place(),
                text,
                Map.of(),
                new Action.Sql(List.of(statement), new Action.Sql.Part(continues, commit)));
    }
}
