package seatrace.race.story;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import seatrace.io.Words;
import seatrace.race.fans.Fan;
import seatrace.race.fans.FanVariables;
import seatrace.race.fans.StatementClassifier;
import seatrace.scenario.script.Action;
import seatrace.trace.Ending;
import seatrace.trace.Event;
import seatrace.trace.Fault;

/** What each named fan has done since the last beat, in words. A script's own {@code -- say:} lines come first. */
public final class PendingCaptions {
    private static final Pattern BLANK = Pattern.compile("\\{([\\p{L}\\w]+)}");

    private final FanVariables variables;
    private final Map<String, String> untold = new LinkedHashMap<>();

    public PendingCaptions(FanVariables variables) {
        this.variables = variables;
    }

    public void finished(Fan fan, Event.StepFinished step, boolean inFailedTransaction) {
        if (!fan.named) {
            return;
        }
        String verb = fan.line().action() instanceof Action.Sql sql ? StatementClassifier.of(sql) : "";
        if (inFailedTransaction && verb.equals("commit")) {
            say(fan.name(), fan.name() + " asks to commit a failed transaction, which rolls it back");
        } else {
            say(
                    fan.name(),
                    authored(fan, step.rows() == 0 ? "none" : "", Map.of())
                            .orElseGet(() -> fan.name() + " " + plain(fan, step, verb)));
        }
    }

    private static String plain(Fan fan, Event.StepFinished step, String verb) {
        if (fan.line().action() instanceof Action.Sleep sleep) {
            return "spends a while " + sleep.doing();
        }
        if (fan.line().action() instanceof Action.Await await) {
            return "goes on to " + await.what();
        }
        if (fan.line().action() instanceof Action.Redis redis) {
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
        return switch (verb) {
            case "begin" -> "begins a transaction";
            case "commit" -> "commits";
            case "rollback" -> "rolls back";
            case "read" -> step.rows() == 1 ? "reads " + found : "reads " + rows;
            case "lock" -> "asks for a lock and gets " + rows;
            case "ticket" -> "writes " + Words.count(step.rows(), "ticket");
            case "write", "insert", "delete" -> "changes " + rows;
            default -> "runs " + verb.toUpperCase(Locale.ROOT);
        };
    }

    public void failed(Fan fan, Event.StepFailed step) {
        if (fan.named) {
            say(
                    fan.name(),
                    authored(fan, step.code(), Map.of("code", step.code(), "error", step.message()))
                            .orElseGet(() -> step.deadlock()
                                    ? fan.name() + " is picked as the deadlock's victim (" + step.code() + ")"
                                    : fan.name() + " gets error " + step.code() + " (" + step.message() + ")"));
        }
    }

    public void ended(Fan fan, Ending ending, String detail, boolean wasInTransaction) {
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

    /** The script's own words for the fan's current line, unless they name a value that is not there. */
    Optional<String> authored(Fan fan, String outcome, Map<String, String> more) {
        String template = fan.line().captions().get(outcome);
        if (template == null) {
            return Optional.empty();
        }
        Map<String, String> values = new HashMap<>(more);
        fan.plan.wants().stream().findFirst().ifPresent(seat -> values.put("wanted", seat));
        for (MatchResult blank : BLANK.matcher(template).results().toList()) {
            String name = blank.group(1);
            if (!values.containsKey(name) && !variables.knows(fan, name)) {
                return Optional.empty();
            }
            values.computeIfAbsent(
                    name,
                    key -> variables.text(variables.value(fan, key, fan.line().place())));
        }
        String text = BLANK.matcher(template)
                .replaceAll(blank -> Matcher.quoteReplacement(values.getOrDefault(blank.group(1), "")));
        return Optional.of(template.endsWith(".") ? text.substring(0, text.length() - 1) : text);
    }

    public void inflicted(Fault fault) {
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

    public synchronized void say(String subject, String clause) {
        untold.put(subject, clause);
    }

    /** Carries on the fan's clause, or starts one. */
    public synchronized void add(Fan fan, String deed) {
        if (fan.named) {
            untold.merge(fan.name(), fan.name() + " " + deed, (before, unused) -> before + ", then " + deed);
        }
    }

    public synchronized Map<String, String> takeAll() {
        Map<String, String> all = new LinkedHashMap<>(untold);
        untold.clear();
        return all;
    }
}
