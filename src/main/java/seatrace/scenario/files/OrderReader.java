package seatrace.scenario.files;

import static java.util.Objects.requireNonNullElse;

import java.time.LocalTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import seatrace.io.Words;
import seatrace.scenario.Cue;
import seatrace.scenario.FanPlan;
import seatrace.scenario.Scenario;
import seatrace.scenario.script.Durations;
import seatrace.trace.Fault;

/** Reads the entries of a scenario's order. */
final class OrderReader {
    private static final Pattern TIME = Pattern.compile("([01]?\\d|2[0-3]):([0-5]\\d)(?::([0-5]\\d))?");

    private OrderReader() {}

    static Cue cue(YamlValue entry, List<FanPlan> fans, Scenario.Auxiliaries auxiliaries) {
        if (!entry.isMap()) {
            return new Cue.ForFan(Cue.Verb.STEP, fan(entry, fans));
        }
        Map<String, YamlValue> fields = entry.fields(List.of(
                        "finish",
                        "wait",
                        "leave",
                        "crash",
                        "clock",
                        "ask",
                        "freeze",
                        "wake",
                        "expire",
                        "kill",
                        "fail-over",
                        "pause",
                        "resume"))
                .entries();
        if (fields.size() != 1) {
            throw entry.mustBe("a fan's name or one 'key: value' pair");
        }
        Map.Entry<String, YamlValue> only = fields.entrySet().iterator().next();
        YamlValue value = only.getValue();
        return switch (only.getKey()) {
            case "ask" -> new Cue.Ask(value.text());
            case "freeze" -> fault(Fault.Kind.FREEZE, fan(value, fans));
            case "wake" -> fault(Fault.Kind.WAKE, fan(value, fans));
            case "expire" -> needing(auxiliaries.redis() > 0, "Redis", value, fault(Fault.Kind.EXPIRE, value.text()));
            case "kill" ->
                needing(
                        IntStream.rangeClosed(1, auxiliaries.redis())
                                .anyMatch(i -> value.word().equals(i == 1 ? "redis" : "redis" + i)),
                        "a Redis server of that name (redis, redis2, and so on)",
                        value,
                        fault(Fault.Kind.KILL, value.word()));
            case "fail-over" ->
                needing(
                        auxiliaries.redisReplica(),
                        "'redis: {replica: true}'",
                        value,
                        fault(Fault.Kind.FAIL_OVER, "redis"));
            case "pause", "resume" ->
                needing(
                        auxiliaries.replica() || auxiliaries.redisReplica(),
                        "a replica",
                        value,
                        fault(only.getKey().equals("pause") ? Fault.Kind.PAUSE : Fault.Kind.RESUME, "replication"));
            case "clock" ->
                Durations.parse(value.text().replaceFirst("^\\+", ""))
                        .<Cue>map(Cue.MoveClock::new)
                        .orElseGet(() -> new Cue.SetClock(timeOfDay(value)));
            default -> new Cue.ForFan(Cue.Verb.valueOf(only.getKey().toUpperCase(Locale.ROOT)), fan(value, fans));
        };
    }

    static LocalTime timeOfDay(YamlValue value) {
        Matcher time = TIME.matcher(value.text());
        if (!time.matches()) {
            throw value.mustBe("a time of day such as \"8:04\"");
        }
        return LocalTime.of(
                Integer.parseInt(time.group(1)),
                Integer.parseInt(time.group(2)),
                Integer.parseInt(requireNonNullElse(time.group(3), "0")));
    }

    private static String fan(YamlValue value, List<FanPlan> fans) {
        List<String> names = fans.stream().map(FanPlan::name).toList();
        return names.stream()
                .filter(value.text()::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> value.error("unknown fan '" + value.text() + "'; "
                        + (names.isEmpty() ? "an order needs 'fans'" : "the fans are " + Words.list(names))));
    }

    private static Cue fault(Fault.Kind kind, String subject) {
        return new Cue.InjectFault(new Fault(kind, subject));
    }

    private static Cue needing(boolean isThere, String what, YamlValue at, Cue cue) {
        if (!isThere) {
            throw at.error("this step needs " + what + ", and the scenario has none");
        }
        return cue;
    }
}
