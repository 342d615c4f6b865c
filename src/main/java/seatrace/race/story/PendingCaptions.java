package seatrace.race.story;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import seatrace.io.Words;
import seatrace.race.fans.FanListener;
import seatrace.scenario.script.Action;
import seatrace.sql.SqlSummary;
import seatrace.sql.StatementKind;
import seatrace.trace.Ending;
import seatrace.trace.Event;
import seatrace.trace.Fault;
import seatrace.trace.Ticketing;

/** What each named fan has done since the last beat, in words. A script's own {@code -- say:} lines come first. */
public final class PendingCaptions implements FanListener {
    private static final Pattern BLANK = Pattern.compile("\\{([\\p{L}\\w]+)}");

    @GuardedBy("this")
    private final Map<String, String> untold = new LinkedHashMap<>();

    /** The script's words for each fan's current step, should it block. */
    @GuardedBy("this")
    private final Map<String, Template> ifBlocked = new HashMap<>();

    /** A {@code -- say:} line, with the values that its blanks had. */
    private record Template(String text, Map<String, String> values) {
        static Optional<Template> of(Step step, String outcome) {
            return Optional.ofNullable(step.line().captions().get(outcome)).map(text -> {
                Map<String, String> values = new HashMap<>();
                BLANK.matcher(text)
                        .results()
                        .forEach(blank -> step.variables()
                                .apply(blank.group(1))
                                .ifPresent(value -> values.put(blank.group(1), value)));
                step.fan().wants().stream().findFirst().ifPresent(seat -> values.put("wanted", seat));
                return new Template(text, values);
            });
        }

        /** Empty if it names a value that is not there. */
        Optional<String> filled(Map<String, String> more) {
            Map<String, String> all = new HashMap<>(values);
            all.putAll(more);
            if (!BLANK.matcher(text).results().allMatch(blank -> all.containsKey(blank.group(1)))) {
                return Optional.empty();
            }
            String sentence = text.endsWith(".") ? text.substring(0, text.length() - 1) : text;
            return Optional.of(BLANK.matcher(sentence)
                    .replaceAll(blank -> Matcher.quoteReplacement(all.getOrDefault(blank.group(1), ""))));
        }
    }

    @Override
    public synchronized void started(Step step) {
        ifBlocked.remove(step.fan().name());
        Template.of(step, "blocked")
                .ifPresent(template -> ifBlocked.put(step.fan().name(), template));
    }

    /** The script's own words for the wait of a fan who is blocked. */
    synchronized Optional<String> blocked(String fan, Map<String, String> more) {
        return Optional.ofNullable(ifBlocked.get(fan)).flatMap(template -> template.filled(more));
    }

    @Override
    public void finished(Step step, Event.StepFinished result, boolean inFailedTransaction) {
        String fan = step.fan().name();
        if (inFailedTransaction
                && step.line().action() instanceof Action.Sql sql
                && sql.main().summary().kind() == StatementKind.COMMIT) {
            say(fan, fan + " asks to commit a failed transaction, which rolls it back");
        } else {
            say(
                    fan,
                    Template.of(step, result.rows() == 0 ? "none" : "")
                            .flatMap(template -> template.filled(Map.of()))
                            .orElseGet(() -> fan + " " + plain(step.line().action(), result)));
        }
    }

    private static String plain(Action action, Event.StepFinished step) {
        if (action instanceof Action.Sleep sleep) {
            return "spends a while " + sleep.doing();
        }
        if (action instanceof Action.Await await) {
            return "goes on to " + await.what();
        }
        if (action instanceof Action.Redis redis) {
            return "sends " + redis.words().get(0).text().toUpperCase(Locale.ROOT)
                    + (redis.all()
                            ? " to every Redis, and " + step.rows() + " agree"
                            : " to Redis and gets " + step.first().get("reply"));
        }
        String rows = Words.count(step.rows(), "row");
        String found = step.first().entrySet().stream()
                .limit(3)
                .map(column -> column.getKey() + " = " + column.getValue())
                .collect(Collectors.joining(", "));
        SqlSummary sql = ((Action.Sql) action).main().summary();
        return switch (sql.kind()) {
            case BEGIN -> "begins a transaction";
            case COMMIT -> "commits";
            case ROLLBACK, ROLLBACK_TO_SAVEPOINT -> "rolls back";
            case READ -> step.rows() == 1 ? "reads " + found : "reads " + rows;
            case LOCKING_READ, ADVISORY_LOCK, LOCK_TABLE -> "asks for a lock and gets " + rows;
            case ADVISORY_UNLOCK -> "runs UNLOCK";
            case INSERT, UPDATE, DELETE, WRITING_QUERY ->
                sql.kind() == StatementKind.INSERT && sql.does(SqlSummary.Access.INSERT, Ticketing.TICKETS)
                        ? "writes " + Words.count(step.rows(), "ticket")
                        : "changes " + rows;
            default -> "runs " + sql.keyword().toUpperCase(Locale.ROOT);
        };
    }

    @Override
    public void failed(Step step, Event.StepFailed error) {
        String fan = step.fan().name();
        say(
                fan,
                Template.of(step, error.code())
                        .flatMap(template -> template.filled(Map.of("code", error.code(), "error", error.message())))
                        .orElseGet(() -> error.deadlock()
                                ? fan + " is picked as the deadlock's victim (" + error.code() + ")"
                                : fan + " gets error " + error.code() + " (" + error.message() + ")"));
    }

    @Override
    public void retried(String fan) {
        add(fan, "starts again");
    }

    @Override
    public void ended(String fan, Ending ending, String detail, boolean wasInTransaction) {
        switch (ending) {
            case DONE -> {
                if (!detail.isEmpty()) {
                    add(fan, "ends without COMMIT and is rolled back");
                }
            }
            case GAVE_UP -> add(fan, "gives up");
            case WALKED_AWAY -> add(fan, wasInTransaction ? "rolls back and walks away" : "walks away");
            case OUT_OF_RETRIES -> add(fan, "runs out of retries");
            case OUT_OF_STEPS -> add(fan, "is stopped at the limit on steps");
            case CRASHED -> add(fan, "loses the connection, and with it every lock and uncommitted change");
            case STALLED -> say("", "the fans who are left could only wait for ever, and are stopped");
            case UNKNOWN -> add(fan, "cannot know whether the commit happened");
            case STOPPED -> add(fan, "is stopped");
            case FAILED -> {}
        }
    }

    public void injected(Fault fault) {
        String subject = fault.subject();
        switch (fault.kind()) {
            case FREEZE ->
                say(subject, subject + " freezes, as a process does in a long pause, and lets go of nothing");
            case WAKE -> say(subject, subject + " wakes, unaware that time has passed");
            case EXPIRE -> say("", "the key " + subject + " is made to expire");
            case KILL -> say("", "the server " + subject + " is killed");
            case FAIL_OVER -> say("", "the Redis server dies, and its replica takes over with what it has");
            case PAUSE -> say("", "the replica stops getting changes");
            case RESUME -> say("", "the replica gets changes again");
            case CRASH -> {}
        }
    }

    /** {@code subject} is a fan, or empty for what is nobody's doing. */
    public synchronized void say(String subject, String clause) {
        untold.put(subject, clause);
    }

    /** Carries on the fan's clause, or starts one. */
    private synchronized void add(String fan, String deed) {
        untold.merge(fan, fan + " " + deed, (before, unused) -> before + ", then " + deed);
    }

    public synchronized void forget(String fan) {
        untold.remove(fan);
    }

    synchronized Map<String, String> takeAll() {
        Map<String, String> all = new LinkedHashMap<>(untold);
        untold.clear();
        return all;
    }
}
