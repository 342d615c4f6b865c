package seatrace.race;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import seatrace.engine.postgres.Errors;
import seatrace.engine.postgres.Session;
import seatrace.io.Place;
import seatrace.io.Words;
import seatrace.scenario.Action;
import seatrace.scenario.BoundSql;
import seatrace.trace.Ending;
import seatrace.trace.Event;

/** Runs a fan's script one step at a time. When and on which thread is the {@link Floor}'s business. */
final class ScriptRunner {
    static final int MAX_LINES_AN_ATTEMPT = 5000;

    private final Recorder recorder;
    private final Variables variables;
    private final Clauses clauses;
    private final int retries;

    ScriptRunner(Recorder recorder, Variables variables, Clauses clauses, int retries) {
        this.recorder = recorder;
        this.variables = variables;
        this.clauses = clauses;
        this.retries = retries;
    }

    /** Sends the step's statements, which may block, and goes on to the next step. */
    void runSql(Fan fan, Action.Sql step, Session session) {
        start(fan);
        boolean hadFailed = session.isInFailedTransaction();
        Session.Answer answer = Session.Answer.NOTHING;
        try {
            for (BoundSql statement : step.statements()) {
                Session.Answer latest = send(fan, statement, session);
                // In "UPDATE … \; COMMIT" the count that matters is the update's.
                if (latest.count() >= 0 || answer.count() < 0) {
                    answer = latest;
                    variables.take(fan, answer);
                }
            }
        } catch (SQLException e) {
            if (fan.doom == null) {
                fail(fan, e, session);
            }
            return;
        }
        Map<String, String> first = new LinkedHashMap<>();
        for (int i = 0; i < answer.columns().size() && !answer.rows().isEmpty(); i++) {
            first.put(
                    answer.columns().get(i), variables.text(answer.rows().get(0).get(i)));
        }
        Event.StepFinished finished =
                new Event.StepFinished(fan.name(), answer.count(), first.size() <= 1 ? Map.copyOf(first) : first);
        recorder.record(finished);
        clauses.finished(fan, finished, hadFailed);
        if (fan.reply != null) {
            fan.answer(new Reply(
                    answer.count(),
                    answer.columns(),
                    answer.rows().stream()
                            .map(row -> row.stream().map(variables::text).toList())
                            .toList(),
                    ""));
        }
        fan.position++;
        runToStep(fan);
    }

    private Session.Answer send(Fan fan, BoundSql statement, Session session) throws SQLException {
        List<@Nullable Object> values = new ArrayList<>();
        List<String> texts = new ArrayList<>();
        for (String name : statement.parameters()) {
            Object value = variables.value(fan, name, statement.place());
            values.add(value);
            texts.add(String.valueOf(value));
        }
        fan.inFlight = new Fan.InFlight(session, statement, texts);
        return session.run(statement.jdbc(), values);
    }

    /** Records that the fan is on its current line. */
    void start(Fan fan) {
        Map<String, String> values = new HashMap<>();
        for (String name : fan.line().reads()) {
    if (variables.knows(fan, name) && !values.containsKey(name)) {
        values.put(name, variables.literal(variables.value(fan, name, fan.line().place())));
    }
}
        if (!values.isEmpty() && !values.equals(fan.sentWith)) {
    fan.sentWith = Map.copyOf(values);
}
recorder.record(new Event.StepStarted(fan.name(), fan.position, values.isEmpty() ? Map.of() : fan.sentWith));
    }

    /** Ends a sleep or an await, and goes on to the next step. */
    void resume(Fan fan) {
        Event.StepFinished finished = new Event.StepFinished(fan.name(), -1, Map.of());
        recorder.record(finished);
        clauses.finished(fan, finished, false);
        fan.position++;
        runToStep(fan);
    }

    /** Runs the commands between here and the next step, or the end. */
    void runToStep(Fan fan) {
        while (fan.ending == null) {
            if (fan.position == fan.script.lines().size()) {
                end(fan, Ending.DONE, fan.isInTransaction() ? "never committed, so rolled back" : "");
            } else if (++fan.linesRun > MAX_LINES_AN_ATTEMPT) {
                end(
                        fan,
                        Ending.OUT_OF_STEPS,
                        "more than " + Words.number(MAX_LINES_AN_ATTEMPT) + " lines in one attempt");
            } else if (fan.line().isTyped()) {
                // It ran when it was typed, and a retry does not send it again.
                fan.position++;
            } else if (fan.line().action().isStep()) {
                return;
            } else {
                Action command = fan.line().action();
                fan.position++;
                obey(fan, command);
            }
        }
    }

    private void obey(Fan fan, Action command) {
        if (command instanceof Action.IfNone branch && fan.rows == 0) {
            obey(fan, branch.then());
        } else if (command instanceof Action.GiveUp) {
            end(fan, Ending.GAVE_UP, "");
        } else if (command instanceof Action.Retry) {
            retry(fan);
        } else if (command instanceof Action.Goto jump) {
            fan.position = fan.script.indexOf(jump.label());
        } else if (command instanceof Action.Effect effect) {
            recorder.record(new Event.EffectDone(fan.name(), effect.name()));
        } else if (command instanceof Action.On on) {
            fan.connection = on.connection();
        } else if (command instanceof Action.Release release) {
            Session session = fan.sessions.remove(release.connection());
            if (session != null) {
                session.rollBack();
                fan.finishedWith.add(session);
            }
            fan.connection = fan.connection.equals(release.connection()) ? Fan.POOLED : fan.connection;
        }
    }

    private void fail(Fan fan, SQLException error, Session session) {
        String code = Errors.code(error);
        Event.StepFailed failed = new Event.StepFailed(fan.name(), code, Errors.words(error), Errors.isDeadlock(code));
        recorder.record(failed);
        clauses.failed(fan, failed);
        fan.rows = 0;
        Optional<Action.OnError> handler = fan.script.handler(fan.position, code);
        fan.answer(Reply.failed(code + ": " + failed.message()));
        if (fan.line().isTyped() && !session.isBroken()) {
            fan.position++;
        } else if (handler.isPresent() && !session.isBroken()) {
            fan.position = fan.script.indexOf(handler.get().label());
        } else if (Errors.isWorthRetrying(code)) {
            retry(fan);
        } else {
            BoundSql sent = requireNonNull(fan.inFlight).sql();
            Place place = sent.place().down(Errors.lineOffset(error, sent.jdbc()));
            end(fan, Ending.FAILED, code + ": " + failed.message() + " (" + place + ")");
        }
        runToStep(fan);
    }

    private void retry(Fan fan) {
        if (fan.attempt > retries) {
            end(fan, Ending.OUT_OF_RETRIES, "");
            return;
        }
        fan.letGo();
        fan.attempt++;
        fan.justRetried = true;
        fan.toTheTop();
        recorder.record(new Event.Retried(fan.name()));
        clauses.add(fan, "starts again");
    }

    void end(Fan fan, Ending ending, String detail) {
        boolean wasInTransaction = fan.isInTransaction();
        fan.letGo();
        fan.answer(Reply.failed(fan.name() + " " + ending.words() + " before the server answered"));
        fan.ending = ending;
        fan.detail = detail;
        clauses.ended(fan, ending, detail, wasInTransaction);
    }
}
