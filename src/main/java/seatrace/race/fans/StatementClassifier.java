package seatrace.race.fans;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import seatrace.scenario.script.Action;
import seatrace.scenario.script.BoundSql;
import seatrace.scenario.script.Script;
import seatrace.trace.Event;
import seatrace.trace.ScriptLine;

/** Reads off a statement's text what it is for. These are labels, never facts about a lock. */
public final class StatementClassifier {
    private static final Pattern ROW_LOCK = Pattern.compile("\\bFOR (UPDATE|NO KEY UPDATE|SHARE|KEY SHARE)\\b");
    private static final Pattern WRITE = Pattern.compile("(?<!FOR |KEY )\\b(UPDATE|INSERT|DELETE|MERGE)\\b");
    private static final Pattern FIRST_WORD = Pattern.compile("[A-Z]+");
    private static final Set<String> FRAMING = Set.of("begin", "set", "commit");

    private StatementClassifier() {}

    public static String of(BoundSql statement) {
        String sql = statement.shown().toUpperCase(Locale.ROOT);
        Matcher word = FIRST_WORD.matcher(sql);
        String first = word.find() ? word.group() : "SQL";
        return switch (first) {
            case "SELECT", "WITH", "VALUES", "TABLE" -> {
                if (WRITE.matcher(sql).find()) {
                    yield "write";
                }
                yield sql.contains("ADVISORY_UNLOCK") || sql.contains("RELEASE_LOCK")
                        ? "unlock"
                        : ROW_LOCK.matcher(sql).find() || sql.contains("ADVISORY_") || sql.contains("GET_LOCK")
                                ? "lock"
                                : "read";
            }
            case "INSERT" -> sql.startsWith("INSERT INTO TICKETS") ? "ticket" : "insert";
            case "UPDATE" -> "write";
            case "START" -> "begin";
            case "END" -> "commit";
            default -> first.toLowerCase(Locale.ROOT);
        };
    }

    /** A step is named after the first statement that is more than the frame of a transaction. */
    public static String of(Action.Sql step) {
        List<String> verbs =
                step.statements().stream().map(StatementClassifier::of).toList();
        return verbs.stream()
                .filter(verb -> !FRAMING.contains(verb))
                .findFirst()
                .orElse(verbs.get(0));
    }

    /** The row lock that a statement would take. */
    public static String lockMode(BoundSql statement) {
        String sql = statement.shown().toUpperCase(Locale.ROOT);
        Matcher asked = ROW_LOCK.matcher(sql);
        if (asked.find()) {
            return asked.group();
        }
        return sql.startsWith("INSERT") ? "INSERT" : sql.startsWith("DELETE") ? "FOR UPDATE" : "FOR NO KEY UPDATE";
    }

    static Event.ScriptLoaded describe(Script script) {
        return new Event.ScriptLoaded(
                script.name(),
                script.source(),
                script.lines().stream().map(StatementClassifier::describe).toList());
    }

    private static ScriptLine describe(Script.Line line) {
        if (line.action() instanceof Action.Sql sql) {
            return new ScriptLine(ScriptLine.Kind.SQL, line.text(), of(sql));
        }
        if (line.action() instanceof Action.Sleep sleep) {
            return new ScriptLine(ScriptLine.Kind.SLEEP, line.text(), sleep.doing());
        }
        if (line.action() instanceof Action.Redis redis) {
            return new ScriptLine(
                    ScriptLine.Kind.REDIS,
                    line.text(),
                    redis.words().get(0).text().toLowerCase(Locale.ROOT).replace("eval", "lua"));
        }
        if (line.action() instanceof Action.Prompt) {
            return new ScriptLine(ScriptLine.Kind.PROMPT, line.text(), "finish");
        }
        return line.action() instanceof Action.Await await
                ? new ScriptLine(ScriptLine.Kind.AWAIT, line.text(), await.what())
                : new ScriptLine(ScriptLine.Kind.CONTROL, line.text(), "");
    }
}
