package seatrace.race.fans;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import seatrace.engine.DbSession;
import seatrace.engine.Errors;
import seatrace.scenario.script.Action;
import seatrace.scenario.script.BoundSql;
import seatrace.sql.StatementKind;
import seatrace.trace.Event;

/** Sends the statements of one step, and puts what came back into the fan's variables. */
final class SqlStep {
    private final String fan;
    private final FanConnections connections;
    private final FanVariables variables;
    private final FanContext context;

    SqlStep(String fan, FanConnections connections, FanVariables variables, FanContext context) {
        this.fan = fan;
        this.connections = connections;
        this.variables = variables;
        this.context = context;
    }

    /** May block for as long as the server does. */
    StepResult run(Action.Sql step, DbSession session) {
        boolean inFailedTransaction = session.isInFailedTransaction();
        DbSession.Answer answer = DbSession.Answer.NOTHING;
        for (BoundSql statement : step.statements()) {
            boolean mayCommit = mayCommit(statement.summary().kind(), session);
            try {
                DbSession.Answer latest = connections.run(session, statement, values(statement));
                // In "UPDATE … \; COMMIT" the count that matters is the update's.
                if (latest.count() >= 0 || answer.count() < 0) {
                    answer = latest;
                    variables.take(answer);
                }
            } catch (SQLException e) {
                return failed(e, statement, session, mayCommit);
            }
        }
        return done(answer, inFailedTransaction);
    }

    private static boolean mayCommit(StatementKind kind, DbSession session) {
        return switch (kind) {
            case COMMIT -> true;
            case BEGIN, READ, LOCKING_READ, ADVISORY_LOCK, LOCK_TABLE, SET, ROLLBACK -> false;
            default -> !session.isInTransaction();
        };
    }

    private List<@Nullable Object> values(BoundSql statement) {
        List<@Nullable Object> values = new ArrayList<>();
        for (String name : statement.parameters()) {
            values.add(variables.value(name, statement.place()));
        }
        return values;
    }

    private StepResult done(DbSession.Answer answer, boolean inFailedTransaction) {
        Map<String, String> first = new LinkedHashMap<>();
        for (int i = 0; i < answer.columns().size() && !answer.rows().isEmpty(); i++) {
            first.put(
                    answer.columns().get(i), variables.text(answer.rows().get(0).get(i)));
        }
        return new StepResult.Done(
                new Event.StepFinished(fan, answer.count(), first.size() <= 1 ? Map.copyOf(first) : first),
                () -> new Reply(
                        answer.count(),
                        answer.columns(),
                        answer.rows().stream()
                                .map(row -> row.stream().map(variables::text).toList())
                                .toList(),
                        ""),
                inFailedTransaction);
    }

    private StepResult failed(SQLException error, BoundSql statement, DbSession session, boolean mayCommit) {
        String code = Errors.code(error);
        if (Errors.isDeadlock(code)) {
            context.deadlocks().accept(session, error);
        }
        if (Errors.isConnectionLost(error)) {
            session.cut();
        }
        StepResult.Aftermath aftermath = mayCommit && Errors.isConnectionLost(error)
                ? StepResult.Aftermath.COMMIT_UNKNOWN
                : session.isBroken() ? StepResult.Aftermath.DISCONNECTED : StepResult.Aftermath.CONNECTED;
        return new StepResult.Failed(
                code,
                Errors.words(error).lines().findFirst().orElse(""),
                statement.place().down(Errors.lineOffset(error, statement.jdbc())),
                aftermath);
    }
}
