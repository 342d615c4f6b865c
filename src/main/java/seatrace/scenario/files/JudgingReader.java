package seatrace.scenario.files;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import seatrace.io.SourceLine;
import seatrace.scenario.Expectation;
import seatrace.scenario.Query;
import seatrace.scenario.Scenario;

/** Reads a scenario's rules, named values and expectations. */
final class JudgingReader {
    private static final double NO_LIMIT = Double.POSITIVE_INFINITY;

    private static final List<String> OURS = Stream.concat(Expectation.COUNTS.stream(), Expectation.TALLIES.stream())
            .toList();

    private JudgingReader() {}

    static Scenario.Judging read(YamlValue.Fields keys) {
        Map<String, Query> rules = queries(keys.map("rules"));
        Map<String, Query> values = queries(keys.map("values"));

        keys.map("values").forEach((name, value) -> {
            if (OURS.contains(name)) {
                throw value.keyError("every run has a figure called '" + name + "'; give this value another name");
            }
        });
        Set<String> accept = keys.list("accept").stream()
                .map(entry -> entry.text().matches("(?i)\\d[0-9a-z]{3,4}|[a-z]{1,2}\\d{3,4}|redis")
                        ? entry.text().toUpperCase(Locale.ROOT)
                        : mishap(entry.text(), entry))
                .collect(Collectors.toUnmodifiableSet());
        Map<String, SourceLine> ignore = new LinkedHashMap<>();
        for (YamlValue column : keys.list("ignore")) {
            if (!column.text().matches(".+\\..+")) {
                throw column.mustBe("a table and its column, as in orders.updated_by");
            }
            ignore.put(column.text().replaceAll("[\"`]", ""), column.place());
        }
        return new Scenario.Judging(
                rules,
                values,
                accept,
                expectations(keys.map("expect"), rules, values),
                new Scenario.EveryOrder(
                        expectations(keys.map("always"), rules, values),
                        keys.get("serial").map(YamlValue::flag).orElse(null),
                        ignore,
                        // A file that 'watch --save' wrote without the key is known by its first caption.
                        keys.get("frozen")
                                .map(YamlValue::flag)
                                .orElse(keys.text("intro", "").equals(Scenario.EveryOrder.FROZEN_INTRO))));
    }

    static List<Expectation> expectations(
            Map<String, YamlValue> entries, Map<String, Query> rules, Map<String, Query> values) {
        List<Expectation> expect = new ArrayList<>();
        entries.forEach((typed, value) -> {
            String field = values.containsKey(typed) ? typed : typed.toLowerCase(Locale.ROOT);
            if (!OURS.contains(field) && !values.containsKey(field)) {
                throw value.keyError("unknown figure '" + typed + "'; there are " + String.join(", ", OURS)
                        + " and the names under 'values'");
            }
            if (!Expectation.TALLIES.contains(field) || !value.isMap() || isRange(value)) {
                expect.add(range(field, value));
            } else if (value.map().isEmpty()) {
                expect.add(new Expectation(field, 0, 0, value.place()));
            } else {
                value.map()
                        .forEach((key, count) ->
                                expect.add(range(field + "." + tallyKey(field, key, count, rules), count)));
            }
        });
        return List.copyOf(expect);
    }

    private static String mishap(String typed, YamlValue at) {
        String key = typed.toLowerCase(Locale.ROOT).replaceAll("[\\s_]+", "-");
        if (!Expectation.MISHAPS.contains(key)) {
            throw at.keyError("unknown mishap '" + typed + "'; there are " + String.join(", ", Expectation.MISHAPS));
        }
        return key;
    }

    private static String tallyKey(String tally, String key, YamlValue count, Map<String, Query> rules) {
        if (tally.equals("violations") && !rules.containsKey(key)) {
            throw count.keyError("there is no rule called '" + key + "'");
        }
        return switch (tally) {
            case "errors" -> key.toUpperCase(Locale.ROOT);
            case "mishaps" -> mishap(key, count);
            case "effects" -> key.toLowerCase(Locale.ROOT);
            default -> key;
        };
    }

    private static boolean isRange(YamlValue value) {
        return value.map().containsKey("min") || value.map().containsKey("max");
    }

    private static Expectation range(String field, YamlValue value) {
        if (!value.isMap()) {
            double exact = value.number(-NO_LIMIT, NO_LIMIT);
            return new Expectation(field, exact, exact, value.place());
        }
        YamlValue.Fields ends = value.fields(List.of("min", "max"));
        double min = ends.get("min").map(end -> end.number(-NO_LIMIT, NO_LIMIT)).orElse(-NO_LIMIT);
        double max = ends.get("max").map(end -> end.number(-NO_LIMIT, NO_LIMIT)).orElse(NO_LIMIT);
        if (min > max || (min == -NO_LIMIT && max == NO_LIMIT)) {
            throw value.mustBe("a number, or a range with a min, a max or both, in that order of size");
        }
        return new Expectation(field, min, max, value.place());
    }

    private static Map<String, Query> queries(Map<String, YamlValue> entries) {
        Map<String, Query> queries = new LinkedHashMap<>();
        entries.forEach((name, value) -> queries.put(name, new Query(value.source(), value.place())));
        return Collections.unmodifiableMap(queries);
    }
}
