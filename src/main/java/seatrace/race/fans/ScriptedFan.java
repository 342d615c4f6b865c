package seatrace.race.fans;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import seatrace.engine.DbSession;
import seatrace.engine.Errors;
import seatrace.engine.LockSnapshot;
import seatrace.engine.redis.RedisGroup;
import seatrace.io.SourceLine;
import seatrace.io.Words;
import seatrace.race.setup.RaceDatabase;
import seatrace.race.setup.Recorder;
import seatrace.race.story.PendingCaptions;
import seatrace.scenario.script.Action;
import seatrace.scenario.script.BoundSql;
import seatrace.trace.Ending;
import seatrace.trace.Event;
import seatrace.trace.Wait;

/** Runs a fan's script one step at a time. When and on which thread is the {@link FanScheduler}'s business. */
public final class ScriptedFan {
    static final int MAX_LINES_AN_ATTEMPT = 5000;

    private final Recorder recorder;
    private final FanVariables variables;
    private final PendingCaptions clauses;
    private final RaceDatabase rig;
    private final int retries;

    public ScriptedFan(Recorder recorder, FanVariables variables, PendingCaptions clauses, RaceDatabase rig, int retries) {
        this.rig = rig;
        this.recorder = recorder;
        this.variables = variables;
        this.clauses = clauses;
        this.retries = retries;
    }

    /** Sends the step's statements, which may block, and goes on to the next step. */
    void runSql(Fan fan, Action.Sql step, DbSession session, Supplier<Map<Integer, ConnectionLeases.Lease>> leases) {
        start(fan);
        boolean hadFailed = session.isInFailedTransaction();
        boolean commits = false;
        DbSession.Answer answer = DbSession.Answer.NOTHING;
        try {
            for (BoundSql statement : step.statements()) {
                commits = statement.shown().regionMatches(true, 0, "COMMIT", 0, 6) || !session.isInTransaction();
                DbSession.Answer latest = send(fan, statement, session);
                // In "UPDATE … \; COMMIT" the count that matters is the update's.
                if (latest.count() >= 0 || answer.count() < 0) {
                    answer = latest;
                    variables.take(fan, answer);
                }
            }
        } catch (SQLException e) {
            if (fan.doom == null) {
                if (Errors.isDeadlock(Errors.code(e))) {
                    reportCycle(session, leases.get());
                }
                BoundSql sent = requireNonNull(fan.inFlight).sql();
                boolean unknown = commits
                        && Errors.isConnectionLost(e)
                        && !StatementClassifier.of(sent).matches("begin|read|lock|set|rollback");
                if (Errors.isConnectionLost(e)) {
                    session.cut();
                }
                fail(
                        fan,
                        Errors.code(e),
                        Errors.words(e).lines().findFirst().orElse(""),
                        sent.place().down(Errors.lineOffset(e, sent.jdbc())),
                        session.isBroken(),
                        unknown);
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

    void runRedis(Fan fan, Action.Redis command) {
        start(fan);
        Map<String, String> shown = new LinkedHashMap<>();
        try {
            RedisStep.run(fan, command, rig.outposts.redis(), variables, recorder.clock())
                    .forEach((name, value) -> shown.put(name, value == null ? "nil" : variables.text(value)));
        } catch (RedisGroup.Refusal e) {
            fail(fan, "REDIS", String.valueOf(e.getMessage()), fan.line().place(), false, false);
            return;
        }
        finish(fan, new Event.StepFinished(fan.name(), fan.rows, shown));
    }

    private void reportCycle(DbSession victim, Map<Integer, ConnectionLeases.Lease> leases) {
        List<LockSnapshot.Waiting> cycle;
        try {
            cycle = new ArrayList<>(rig.watch.brokenCycle(victim.id()));
        } catch (SQLException e) {
            // The deadlock is still counted. If the server is lost, the observer will say so.
            return;
        }
        IntFunction<String> name = session -> Optional.ofNullable(leases.get(session))
                .map(lease -> lease.fan().name())
                .orElse("session " + session);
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

    private DbSession.Answer send(Fan fan, BoundSql statement, DbSession session) throws SQLException {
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
        fan.hasBegun = true;
        Map<String, String> values = new HashMap<>();
        for (String name : fan.line().reads()) {
            if (variables.knows(fan, name) && !values.containsKey(name)) {
                values.put(
                        name,
                        variables.literal(variables.value(fan, name, fan.line().place())));
            }
        }
        if (!values.isEmpty() && !values.equals(fan.sentWith)) {
            fan.sentWith = Map.copyOf(values);
        }
        recorder.record(new Event.StepStarted(fan.name(), fan.position, values.isEmpty() ? Map.of() : fan.sentWith));
    }

    /** Ends a sleep or an await, and goes on to the next step. */
    void resume(Fan fan) {
        finish(fan, new Event.StepFinished(fan.name(), -1, Map.of()));
    }

    private void finish(Fan fan, Event.StepFinished finished) {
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
        } else if (command instanceof Action.On on && on.connection().matches("redis\\d*")) {
            fan.redis = on.connection();
        } else if (command instanceof Action.On on) {
            fan.connection = on.connection();
        } else if (command instanceof Action.Release release) {
            DbSession session = fan.sessions.remove(release.connection());
            if (session != null) {
                session.rollBack();
                fan.finishedWith.add(session);
            }
            fan.connection = fan.connection.equals(release.connection()) ? Fan.POOLED : fan.connection;
        }
    }

    private void fail(Fan fan, String code, String words, SourceLine place, boolean broken, boolean unknown) {
        Event.StepFailed failed = new Event.StepFailed(fan.name(), code, words, Errors.isDeadlock(code));
        recorder.record(failed);
        clauses.failed(fan, failed);
        fan.rows = 0;
        Optional<Action.OnError> handler = fan.script.handler(fan.position, code);
        fan.answer(Reply.failed(code + ": " + failed.message()));
        if (fan.line().isTyped() && !broken) {
            fan.position++;
        } else if (handler.isPresent() && !broken) {
            fan.position = fan.script.indexOf(handler.get().label());
        } else if (Errors.isWorthRetrying(code)) {
            retry(fan);
        } else if (unknown) {
            end(
                    fan,
                    Ending.UNKNOWN,
                    "the connection was lost with a commit under way, which may or may not have happened");
        } else {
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
