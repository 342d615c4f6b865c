package seatrace.scenario.files;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import seatrace.io.SourceLine;
import seatrace.io.Words;
import seatrace.scenario.Cue;
import seatrace.scenario.Expectation;
import seatrace.scenario.FanPlan;
import seatrace.scenario.Query;
import seatrace.scenario.Scenario;
import seatrace.scenario.script.Action;
import seatrace.scenario.script.Durations;
import seatrace.sql.Setup;
import seatrace.trace.KeyFigure;
import seatrace.trace.LockTarget;

/** Writes a race between named fans as a scenario file that needs no other. */
public final class ScenarioWriter {
    private ScenarioWriter() {}

    public static String yaml(Scenario scenario, Map<String, Object> expect) {
        Scenario.Database database = scenario.database();
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("title", scenario.story().title());
        keys.put("intro", scenario.story().intro());
        keys.put("venue", scenario.venue().name());
        keys.put("engine", database.engine().key());
        Scenario.Auxiliaries auxiliaries = database.auxiliaries();
        keys.put("detector", auxiliaries.detector() ? "" : false);
        keys.put("pgbouncer", auxiliaries.pgbouncer() ? true : "");
        keys.put("replica", auxiliaries.replica() ? true : "");
        keys.put(
                "redis",
                auxiliaries.redis() == 0
                        ? ""
                        : new TreeMap<>(Map.of("servers", auxiliaries.redis(), "replica", auxiliaries.redisReplica())));
        keys.put("isolation", database.isolation().toString());
        keys.put("stock", database.stock());
        keys.put("pool", database.pool());
        keys.put("retries", database.retries());
        keys.put(
                "statement-limit",
                database.statementLimit().equals(Scenario.USUAL_STATEMENT_LIMIT)
                        ? ""
                        : Durations.format(database.statementLimit()));
        Map<String, Object> setup = new LinkedHashMap<>();
        Optional.ofNullable(database.setup())
                .map(sql -> sql.parts().stream().map(Setup.Part::sql).toList())
                .ifPresent(parts -> setup.put(database.engine().key(), parts.size() == 1 ? parts.get(0) : parts));
        if (!auxiliaries.redisSetup().isEmpty()) {
            setup.put(
                    "redis",
                    auxiliaries.redisSetup().stream()
                            .map(command -> command.words().stream()
                                    .map(word -> !word.quoted()
                                            ? word.text()
                                            : word.text().contains("\"")
                                                    ? "'" + word.text() + "'"
                                                    : '"' + word.text() + '"')
                                    .collect(Collectors.joining(" ")))
                            .toList());
        }
        keys.put("setup", setup);
        Map<String, SourceLine> show = scenario.story().show();
        keys.put("show", show == null ? "" : List.copyOf(show.keySet()));
        Map<String, Object> draw = new LinkedHashMap<>();
        scenario.story().draw().forEach((table, states) -> draw.put(table, states.isEmpty() ? "bars" : states));
        keys.put("draw", draw);
        keys.put(
                "figures",
                scenario.story().figures().stream().map(KeyFigure::key).toList());
        Map<String, Object> clock = new LinkedHashMap<>();
        Optional.ofNullable(scenario.clock().start()).ifPresent(start -> clock.put("start", Words.timeOfDay(start)));
        clock.put("speed", scenario.clock().speed());
        keys.put("clock", clock);
        scenario.commands().stream()
                .limit(1)
                .forEach(run -> keys.put("folder", run.folder().toString()));
        scenario.scripts().stream()
                .flatMap(script -> script.program().stream())
                .filter(Action.Request.class::isInstance)
                .forEach(request ->
                        keys.put("app", ((Action.Request) request).app().command()));
        keys.put("fans", scenario.fans().stream().map(ScenarioWriter::fan).toList());
        keys.put("split", database.split() ? true : "");
        keys.put("order", scenario.order().stream().map(ScenarioWriter::cue).toList());
        keys.put("rules", queries(scenario.judging().rules()));
        keys.put("values", queries(scenario.judging().values()));
        keys.put("accept", scenario.judging().accept().stream().sorted().toList());
        keys.put("expect", expect);
        Scenario.EveryOrder everyOrder = scenario.judging().everyOrder();
        keys.put("always", expectations(everyOrder.always()));
        keys.put("serial", requireNonNullElse(everyOrder.serial(), ""));
        keys.put("frozen", everyOrder.frozen() ? true : "");
        keys.put("ignore", List.copyOf(everyOrder.ignore().keySet()));
        Map<String, String> scripts = new LinkedHashMap<>();
        // YAML has no block form for a line that ends in a space or a carriage return.
        scenario.scripts().stream()
                .filter(script -> script.program().isEmpty())
                .forEach(script -> scripts.put(
                        script.name(), script.source().replace("\r\n", "\n").stripTrailing() + "\n"));
        keys.put("scripts", scripts);
        // An empty list under "show" has a meaning of its own.
        keys.entrySet()
                .removeIf(entry -> (entry.getKey().equals("show") ? List.of("") : List.of("", List.of(), Map.of()))
                        .contains(entry.getValue()));
        DumperOptions style = new DumperOptions();
        style.setWidth(120);
        style.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
        return new Yaml(style).dump(keys);
    }

    private static Map<String, Object> fan(FanPlan fan) {
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("name", fan.name());
        keys.put("wants", new ArrayList<>(fan.wants()));
        Action.Program program = fan.script().program().orElse(null);
        if (program instanceof Action.Run run) {
            keys.put("run", new ArrayList<>(run.command()));
        } else if (program instanceof Action.Request request) {
            keys.put("request", request.method() + " " + request.path());
            keys.put("body", request.body());
            keys.put("headers", new LinkedHashMap<>(request.headers()));
        } else {
            keys.put("script", fan.script().name());
        }
        keys.put("vars", new TreeMap<>(fan.vars()));
        return keys;
    }

    private static Object cue(Cue cue) {
        if (cue instanceof Cue.ForFan order) {
            return order.verb() == Cue.Verb.STEP
                    ? order.fan()
                    : Map.of(order.verb().name().toLowerCase(Locale.ROOT), order.fan());
        }
        if (cue instanceof Cue.Into into) {
            return into(into);
        }
        if (cue instanceof Cue.InjectFault inject) {
            return Map.of(inject.fault().kind().key(), inject.fault().subject());
        }
        if (cue instanceof Cue.MoveClock move) {
            return Map.of("clock", Durations.format(move.by()));
        }
        if (cue instanceof Cue.SetClock set) {
            return Map.of("clock", Words.timeOfDay(set.time()));
        }
        if (cue instanceof Cue.Say say) {
            return Map.of("say", say.words());
        }
        if (cue instanceof Cue.FocusOn on) {
            return Map.of("focus", on.focus().name().toLowerCase(Locale.ROOT));
        }
        Cue.Ask ask = (Cue.Ask) cue;
        Map<String, Object> choices = new LinkedHashMap<>();
        ask.choices().forEach(choice -> choices.put(choice.label(), expectations(choice.conditions())));
        Map<String, Object> entry = new TreeMap<>(Map.of("ask", ask.question()));
        if (!choices.isEmpty()) {
            entry.put("choices", choices);
        }
        if (ask.reveal() > 0) {
            entry.put("reveal", ask.reveal());
        }
        return entry;
    }

    private static Map<String, Object> into(Cue.Into into) {
        List<List<String>> rows = new ArrayList<>();
        List<String> locks = new ArrayList<>();
        for (LockTarget target : into.held()) {
            if (target instanceof LockTarget.Row row) {
                rows.add(Stream.concat(Stream.of(row.table()), row.key().stream())
                        .toList());
            } else if (target instanceof LockTarget.Advisory lock) {
                locks.add(lock.key());
            }
        }
        Map<String, Object> keys = new LinkedHashMap<>(Map.of("into", into.fan()));
        keys.put("rows", rows);
        keys.put("locks", locks);
        keys.values().removeIf(List.of()::equals);
        return keys;
    }

    private static Map<String, Object> expectations(List<Expectation> all) {
        Map<String, Object> fields = new LinkedHashMap<>();
        Map<String, Map<String, Object>> tallies = new LinkedHashMap<>();
        for (Expectation expectation : all) {
            Map<String, Object> range = new TreeMap<>();
            Map.of("min", expectation.min(), "max", expectation.max()).forEach((end, number) -> {
                if (Double.isFinite(number)) {
                    range.put(
                            end, BigDecimal.valueOf(number).stripTrailingZeros().toPlainString());
                }
            });
            String[] path = expectation.field().split("\\.", 2);
            if (path.length == 2 && Expectation.TALLIES.contains(path[0])) {
                tallies.computeIfAbsent(path[0], tally -> new LinkedHashMap<>()).put(path[1], range);
            } else {
                fields.put(expectation.field(), range);
            }
        }
        fields.putAll(tallies);
        return fields;
    }

    private static Map<String, String> queries(Map<String, Query> queries) {
        Map<String, String> texts = new LinkedHashMap<>();
        queries.forEach((name, query) -> texts.put(name, query.sql()));
        return texts;
    }
}
