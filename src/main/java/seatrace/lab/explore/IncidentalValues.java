package seatrace.lab.explore;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import seatrace.race.Trial;
import seatrace.scenario.Scenario;
import seatrace.scenario.StoredCode;
import seatrace.scenario.script.Script;

/**
 * Knows which values say nothing about an order: generated ids, readings of a clock, random values and ignored columns. Apart
 * from the last, it learns them from what runs leave behind, so it also finds an id that was copied into another column.
 */
final class IncidentalValues {
    /** Far enough for the values of each sequence to stand out in a run that starts them this much further on. */
    static final long COUNTER_STEP = 1_000_000;

    /** Around a generated id in a cell's text. No text of PostgreSQL's can hold this character. */
    static final String ID_MARK = "\0";

    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Pattern TIME = Pattern.compile(
            "(\\d{4}-\\d\\d-\\d\\d[ T])?\\d\\d:\\d\\d:(\\d\\d(\\.\\d+)?)|\\b(1[6-9]|2\\d)\\d{8}(\\d{3})?(\\.\\d+)?\\b");

    private record Column(String table, String name) {}

    private final Map<Column, Set<String>> opening;
    private final String given;
    private final boolean readsClock;
    private final Set<Column> ignored = new HashSet<>();
    private final Set<Column> clocks = new HashSet<>();
    private final Set<Column> varying = new LinkedHashSet<>();
    /** The sequence that each column's numbers come from. */
    private final Map<Column, String> sequences = new HashMap<>();

    private final Map<String, Set<String>> openingIds = new HashMap<>();

    IncidentalValues(Scenario scenario, List<Trial.TableContents> tables) {
        opening = values(tables);
        given = Stream.of(
                        scenario.scripts().stream().map(Script::source),
                        scenario.fans().stream().map(fan -> fan.vars().toString()),
                        opening.values().stream().flatMap(Set::stream).filter(UUID.asPredicate()))
                .flatMap(Function.identity())
                .collect(Collectors.joining(" "))
                .toLowerCase(Locale.ROOT);
        readsClock = scenario.hasStatement(StoredCode::readsClock)
                || scenario.database().setupStatements().stream().anyMatch(StoredCode::readsClock)
                || scenario.scripts().stream().anyMatch(script -> script.reads("now") || script.reads("hold_until"));
        scenario.judging().everyOrder().ignore().forEach((typed, place) -> {
            int dot = typed.lastIndexOf('.');
            ignored.add(tables.stream()
                    .map(Trial.TableContents::table)
                    .filter(table -> table.isCalled(typed.substring(0, dot)))
                    .flatMap(table -> table.columns().stream()
                            .filter(typed.substring(dot + 1)::equalsIgnoreCase)
                            .map(column -> new Column(table.name(), column)))
                    .findFirst()
                    .orElseThrow(() -> place.error("there is no column " + typed + " to ignore")));
        });
    }

    /** A new time that is not on the minute came from a clock, and so did the other new times in its column. */
    boolean learnClocks(List<Trial.TableContents> run) {
        int known = clocks.size();
        values(readsClock ? run : List.of()).forEach((column, values) -> {
            if (values.stream()
                    .filter(value -> isNew(column, value))
                    .flatMap(value -> TIME.matcher(value).results())
                    .anyMatch(time -> !given.contains(time.group())
                            && !requireNonNullElse(time.group(2), "").matches("00(\\.0+)?"))) {
                clocks.add(column);
            }
        });
        return clocks.size() > known;
    }

    /** {@code advanced} is the same order as {@code usual}, with each sequence moved on by a multiple of the step. */
    void learnIds(List<Trial.TableContents> usual, List<Trial.TableContents> advanced) {
        Map<Column, Set<String>> before = values(usual);
        values(advanced).forEach((column, values) -> {
            Set<String> was = numbers(before.getOrDefault(column, Set.of()));
            numbers(values).stream()
                    .filter(number -> !was.contains(number))
                    .mapToLong(Long::parseLong)
                    .flatMap(number -> was.stream().mapToLong(old -> number - Long.parseLong(old)))
                    // A sequence that was never used moves by one more than its step.
                    .filter(moved -> moved >= COUNTER_STEP && moved % COUNTER_STEP <= 1)
                    .findFirst()
                    .ifPresent(moved -> sequences.put(column, Long.toString(moved / COUNTER_STEP)));
        });
        // A small counter has no room to be moved on.
        usual.stream()
                .map(Trial.TableContents::table)
                .filter(table ->
                        table.keyColumns().size() == 1 && table.generated().containsAll(table.keyColumns()))
                .map(table -> new Column(table.name(), table.keyColumns().get(0)))
                .filter(key -> before.getOrDefault(key, Set.of()).stream().allMatch(NUMBER.asMatchPredicate()))
                .forEach(key -> sequences.putIfAbsent(key, key.table()));
        sequences.forEach((column, sequence) -> openingIds
                .computeIfAbsent(sequence, key -> new HashSet<>())
                .addAll(numbers(opening.getOrDefault(column, Set.of()))));
    }

    /** Whatever else differs between two runs of one order is random. */
    void learnVarying(List<Trial.TableContents> one, List<Trial.TableContents> other) {
        Map<Column, Set<String>> others = values(other);
        values(one).forEach((column, values) -> {
            if (!withoutIds(column, values).equals(withoutIds(column, others.getOrDefault(column, Set.of())))) {
                varying.add(column);
            }
        });
    }

    private Set<String> withoutIds(Column column, Set<String> values) {
        return values.stream()
                .map(value ->
                        comparable(column.table(), column.name(), value).replaceAll(ID_MARK + ".*?" + ID_MARK, ID_MARK))
                .collect(Collectors.toSet());
    }

    List<String> varyingColumns() {
        return varying.stream()
                .map(column -> column.table() + "." + column.name())
                .toList();
    }

    /** The cell with its incidental parts replaced, and each new id between two marks. */
    String comparable(String table, String name, @Nullable String value) {
        Column column = new Column(table, name);
        if (ignored.contains(column)) {
            return "(ignored)";
        }
        if (value == null) {
            return "NULL";
        }
        if (varying.contains(column) && isNew(column, value)) {
            return "(varies)";
        }
        String sequence = sequences.get(column);
        if (sequence != null) {
            return NUMBER.matcher(value)
                    .replaceAll(
                            id -> openingIds.getOrDefault(sequence, Set.of()).contains(id.group())
                                    ? id.group()
                                    : ID_MARK + Matcher.quoteReplacement(sequence) + ":" + id.group() + ID_MARK);
        }
        if (!isNew(column, value)) {
            return value;
        }
        String timeless = clocks.contains(column) ? TIME.matcher(value).replaceAll("(a time)") : value;
        return UUID.matcher(timeless)
                .replaceAll(id -> given.contains(id.group()) ? id.group() : ID_MARK + "uuid:" + id.group() + ID_MARK);
    }

    private boolean isNew(Column column, String value) {
        return !opening.getOrDefault(column, Set.of()).contains(value);
    }

    private static Set<String> numbers(Set<String> values) {
        return values.stream()
                .flatMap(value -> NUMBER.matcher(value).results())
                .map(MatchResult::group)
                .collect(Collectors.toSet());
    }

    private static Map<Column, Set<String>> values(List<Trial.TableContents> tables) {
        Map<Column, Set<String>> values = new LinkedHashMap<>();
        tables.forEach(contents -> contents.rows()
                .forEach(row -> row.forEach((name, value) -> {
                    if (value != null) {
                        values.computeIfAbsent(new Column(contents.table().name(), name), column -> new HashSet<>())
                                .add(value);
                    }
                })));
        return values;
    }
}
