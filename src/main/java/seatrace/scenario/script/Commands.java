package seatrace.scenario.script;

import static java.util.Objects.requireNonNullElse;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import seatrace.io.SourceLine;
import seatrace.sql.RedisLimits;

/** The backslash commands of a script. */
public final class Commands {
    private static final Map<String, String> USAGE = new TreeMap<>(Map.ofEntries(
            Map.entry("if-none", "give-up, retry or goto LABEL"),
            Map.entry("label", "a name"),
            Map.entry("goto", "a label"),
            Map.entry("on-error", "CODE goto LABEL, where CODE is like 55P03"),
            Map.entry("sleep", "a duration or a variable, as in 400ms or :think"),
            Map.entry("await", "one word, as in pay"),
            Map.entry("effect", "one word, as in email"),
            Map.entry("on", "a connection's name"),
            Map.entry("release", "a connection's name"),
            Map.entry("redis", "a Redis command"),
            Map.entry("redis-all", "a Redis command")));
    private static final Pattern WORD = Pattern.compile("\"([^\"]*+)\"|'([^']*+)'|(\\S++)");

    private Commands() {}

    static Action parse(String command, SourceLine place) {
        List<String> words = List.of(command.substring(1).split("\\s+", -1));
        String name = words.get(0).toLowerCase(Locale.ROOT);
        if (!USAGE.containsKey(name)) {
            throw place.error(
                    "unknown command \\" + words.get(0) + "; there are \\" + String.join(", \\", USAGE.keySet()));
        }
        List<String> args = words.stream()
                .skip(1)
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
        Action action = args.isEmpty()
                ? null
                : name.startsWith("redis")
                        ? redis(command.substring(1 + name.length()), name.equals("redis-all"), place)
                        : name.equals("sleep") ? sleep(args) : build(name, args);
        if (action == null) {
            throw place.error("\\" + name + " takes " + USAGE.get(name));
        }
        return action;
    }

    private static @Nullable Action build(String name, List<String> args) {
        String first = args.get(0);
        return switch (name + "/" + args.size()) {
            case "if-none/1" ->
                switch (first) {
                    case "give-up" -> new Action.IfNone(new Action.GiveUp());
                    case "retry" -> new Action.IfNone(new Action.Retry());
                    default -> null;
                };
            case "if-none/2" -> first.equals("goto") ? new Action.IfNone(new Action.Goto(args.get(1))) : null;
            case "on-error/3" ->
                args.get(1).equals("goto") && first.matches("[0-9a-z]{4,5}")
                        ? new Action.OnError(first.toUpperCase(Locale.ROOT), args.get(2))
                        : null;
            case "label/1" -> new Action.Mark(first);
            case "goto/1" -> new Action.Goto(first);
            case "await/1" -> new Action.Await(first);
            case "effect/1" -> new Action.Effect(first);
            case "on/1" -> new Action.On(first);
            case "release/1" -> new Action.Release(first);
            default -> null;
        };
    }

    private static @Nullable Action sleep(List<String> args) {
        // pgbench writes the unit apart: \sleep 400 ms.
        int used = args.size() > 1 && Durations.parse(args.get(0) + args.get(1)).isPresent() ? 2 : 1;
        String length = String.join("", args.subList(0, used));
        if (!length.matches(":[\\p{L}\\w]+") && Durations.parse(length).isEmpty()) {
            return null;
        }
        return new Action.Sleep(
                length, args.size() > used ? String.join(" ", args.subList(used, args.size())) : "thinking");
    }

    static void checkJumps(Script script) {
        Set<Action> labels = new HashSet<>();
        boolean afterStatement = false;
        for (Script.Line line : script.lines()) {
            Action action = line.action() instanceof Action.IfNone branch ? branch.then() : line.action();
            afterStatement |= action instanceof Action.Sql || action instanceof Action.Redis;
            if (line.action() instanceof Action.IfNone && !afterStatement) {
                throw line.place().error("\\if-none needs a statement before it");
            }
            if (action instanceof Action.Mark mark && !labels.add(mark)) {
                throw line.place().error("the label " + mark.label() + " is there twice");
            }
            String target = action instanceof Action.Goto jump
                    ? jump.label()
                    : action instanceof Action.OnError handler ? handler.label() : null;
            if (target != null && script.indexOf(target) < 0) {
                throw line.place().error("there is no \\label " + target);
            }
        }
    }

    public static Action.Redis redis(String command, boolean all, SourceLine place) {
        List<Action.Redis.Word> words = WORD.matcher(command)
                .results()
                .map(found -> found.group(3) != null
                        ? new Action.Redis.Word(found.group(3), false)
                        : new Action.Redis.Word(requireNonNullElse(found.group(1), found.group(2)), true))
                .toList();
        if (words.stream().anyMatch(word -> !word.quoted() && word.text().matches("[\"'].*"))) {
            throw place.error("a quote in this Redis command is never closed");
        }
        if (words.isEmpty()) {
            throw place.error("a Redis command is missing, as in GET lock::seat");
        }
        Optional<String> refusal =
                RedisLimits.refusal(words.stream().map(Action.Redis.Word::text).toList());
        if (refusal.isPresent()) {
            throw place.error(refusal.get());
        }
        return new Action.Redis(words, all);
    }
}
