package seatrace.race;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;
import seatrace.scenario.Engine;

/** A generated race: random tables, and two to four fans with a transaction each. */
record RandomRace(Engine engine, String isolation, List<Table> tables, Map<String, List<String>> scripts) {
    private static final List<String> NAMES = List.of("Ana", "Ben", "Cy", "Di");
    private static final int ROWS = 3;

    /** A key column, with the literal for its nth value. */
    record KeyColumn(String name, String type, IntFunction<String> literal) {}

    /** It also has the columns {@code n} and {@code u}. An empty {@code key} means no primary key. */
    record Table(String name, List<KeyColumn> columns, List<KeyColumn> key, boolean unique) {
        String create() {
            return "CREATE TABLE " + name + " (n int, "
                    + columns.stream()
                            .map(column -> column.name() + " " + column.type())
                            .collect(Collectors.joining(", "))
                    + ", u int" + (unique ? " UNIQUE" : "")
                    + (key.isEmpty()
                            ? ""
                            : key.stream()
                                    .map(KeyColumn::name)
                                    .collect(Collectors.joining(", ", ", PRIMARY KEY (", ")")))
                    + ")";
        }

        /** In a composite key no column is enough by itself. */
        private String literal(int column, int row) {
            return columns.get(column).literal().apply(columns.size() == 1 ? row : column == 0 ? row / 2 : row % 2);
        }

        String insert(int row, int u) {
            return "INSERT INTO " + name + " VALUES (0, "
                    + IntStream.range(0, columns.size())
                            .mapToObj(i -> literal(i, row))
                            .collect(Collectors.joining(", "))
                    + ", " + u + ")";
        }

        String where(int row) {
            return IntStream.range(0, columns.size())
                    .mapToObj(i -> columns.get(i).name() + " = " + literal(i, row))
                    .collect(Collectors.joining(" AND ", " WHERE ", ""));
        }
    }

    static RandomRace of(Engine engine, Random random) {
        List<Table> tables = IntStream.rangeClosed(1, random.nextInt(3) == 0 ? 2 : 1)
                .mapToObj(i -> table("t" + i, random))
                .toList();
        Map<String, List<String>> scripts = new LinkedHashMap<>();
        NAMES.subList(0, 2 + random.nextInt(3)).forEach(fan -> scripts.put(fan, script(engine, tables, random)));
        return new RandomRace(
                engine,
                pick(random, "read uncommitted", "read committed", "repeatable read", "serializable"),
                tables,
                scripts);
    }

    private static Table table(String name, Random random) {
        List<KeyColumn> columns = Stream.of("a", "b")
                .limit(1 + random.nextInt(2))
                .map(column -> pick(
                        random,
                        new KeyColumn(column, "int", n -> Integer.toString(n - 1)),
                        new KeyColumn(column, "varchar(20)", n -> "'it''s, (" + n + ")'"),
                        new KeyColumn(column, "date", n -> "'2027-01-0" + (n + 1) + "'"),
                        new KeyColumn(column, "decimal(12, 2)", n -> (n - 1) + "2500000.10")))
                .toList();
        List<KeyColumn> key = new ArrayList<>(random.nextInt(6) == 0 ? List.of() : columns);
        Collections.shuffle(key, random);
        return new Table(name, columns, key, random.nextBoolean());
    }

    private static List<String> script(Engine engine, List<Table> tables, Random random) {
        if (engine == Engine.MYSQL && random.nextInt(8) == 0) {
            Table table = tables.get(random.nextInt(tables.size()));
            return List.of(
                    "LOCK TABLES " + table.name() + pick(random, " WRITE", " READ"),
                    statement(table, random),
                    "UNLOCK TABLES");
        }
        boolean transaction = random.nextInt(6) > 0;
        List<String> steps = new ArrayList<>(transaction ? List.of("BEGIN") : List.of());
        for (int left = 2 + random.nextInt(3); left > 0; left--) {
            Table table = tables.get(random.nextInt(tables.size()));
            String statement = statement(table, random);
            switch (transaction ? random.nextInt(10) : 9) {
                case 0 ->
                    steps.addAll(List.of(
                            "SAVEPOINT s", statement, pick(random, "RELEASE SAVEPOINT s", "ROLLBACK TO SAVEPOINT s")));
                case 1 -> steps.add("SAVEPOINT s \\; " + statement + " \\; RELEASE SAVEPOINT s");
                case 2 ->
                    steps.add(
                            engine == Engine.MYSQL
                                    ? statement
                                    : "LOCK TABLE " + table.name()
                                            + pick(random, "", " IN SHARE MODE", " IN EXCLUSIVE MODE")
                                            + pick(random, "", " NOWAIT"));
                default -> steps.add(statement);
            }
        }
        if (transaction) {
            steps.add(random.nextInt(5) == 0 ? "ROLLBACK" : "COMMIT");
        }
        return steps;
    }

    private static String statement(Table table, Random random) {
        // Mostly the first two rows, so that fans meet.
        String where = table.where(random.nextInt(random.nextInt(4) == 0 ? ROWS + 1 : 2));
        return switch (random.nextInt(11)) {
            case 0 -> "SELECT n FROM " + table.name() + where;
            case 1 -> "SELECT sum(n) AS n FROM " + table.name();
            case 2, 3 ->
                "SELECT n FROM " + table.name() + where + pick(random, " FOR UPDATE", " FOR SHARE")
                        + pick(random, "", "", " NOWAIT", " SKIP LOCKED");
            case 4, 5 -> table.insert(ROWS + random.nextInt(2), ROWS + random.nextInt(2));
            case 6 -> "DELETE FROM " + table.name() + where;
            case 7 -> "UPDATE " + table.name() + " SET u = " + (ROWS + random.nextInt(2)) + where;
            default -> "UPDATE " + table.name() + " SET n = n * 2 + " + (1 + random.nextInt(9)) + where;
        };
    }

    @SafeVarargs
    private static <T> T pick(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    List<String> setup() {
        return tables.stream()
                .flatMap(table -> Stream.concat(
                        Stream.of(table.create()), IntStream.range(0, ROWS).mapToObj(row -> table.insert(row, row))))
                .toList();
    }

    /** Each fan keeps one connection, and ends at its first error. */
    String yaml() {
        Map<String, String> sources = new LinkedHashMap<>();
        scripts.forEach((fan, steps) -> sources.put(fan, "\\on own\n" + String.join(";\n", steps) + ";\n"));
        return new Yaml()
                .dump(Map.of(
                        "engine",
                        engine.key(),
                        "isolation",
                        isolation,
                        "retries",
                        0,
                        "setup",
                        setup(),
                        "scripts",
                        sources,
                        "fans",
                        scripts.keySet().stream()
                                .map(fan -> Map.of("name", fan, "script", fan))
                                .toList()));
    }
}
