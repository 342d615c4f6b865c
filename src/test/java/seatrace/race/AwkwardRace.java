package seatrace.race;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.yaml.snakeyaml.Yaml;
import seatrace.scenario.Engine;

/** Generates races that are hard to draw: long names, wide and many rows, and long SQL. The seed also chooses how the fans clash. */
final class AwkwardRace {
    private static final List<String> NAMES = List.of(
            "Maximiliana-Wilhelmina",
            "Maximiliano-Wolfgang",
            "WWWWWWWWWWWWWWWWWWWWWWWW",
            "checkout_worker_eu_1",
            "checkout_worker_eu_2",
            "Bartholomew",
            "Zoë",
            "Al");
    private static final String TABLE = "warehouse_reservations_by_distribution_centre";
    private static final String AMOUNT = "quantity_available_for_immediate_dispatch";

    private enum Clash {
        OVERWRITE,
        DEADLOCK,
        QUEUE,
        DUPLICATE,
        SKEW,
        SEATS
    }

    /** So many seeds in a row have every kind of clash. */
    static final int KINDS = Clash.values().length;

    private final Random random;
    private final Clash clash;
    private final List<String> columns;
    private final int rows;
    private final String keyPrefix;

    private AwkwardRace(int seed, Engine engine) {
        random = new Random(new SplittableRandom(2L * seed + (engine == Engine.MYSQL ? 1 : 0)).nextLong());
        clash = Clash.values()[seed % KINDS];
        columns = IntStream.rangeClosed(0, random.nextInt(12))
                .mapToObj(i -> "delivery_instructions_for_the_courier_" + i)
                .toList();
        rows = random.nextBoolean() ? 4 : 60;
        keyPrefix = random.nextBoolean() ? "k" : "7f3e9c1a-5b2d-4e8f-a6c0-d91b3e57";
    }

    static String yaml(int seed, Engine engine) {
        return new AwkwardRace(seed, engine).yaml(engine);
    }

    private String yaml(Engine engine) {
        List<String> names = new ArrayList<>(NAMES);
        Collections.shuffle(names, random);
        // InnoDB can miss a cycle among several who share a lock, and then waits out its timeout.
        int count = clash == Clash.SKEW && engine == Engine.MYSQL ? 2 : 2 + random.nextInt(3);
        Map<String, String> scripts = new LinkedHashMap<>();
        List<Map<String, Object>> fans = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            scripts.put("s" + i, String.join(";\n", script(i, count)) + ";\n");
            fans.add(new LinkedHashMap<>(Map.of("name", names.get(i), "script", "s" + i)));
        }
        Map<String, Object> file = new LinkedHashMap<>();
        file.put("title", "What happens when " + String.join(" and ", names.subList(0, count)) + " all come at once?");
        file.put("engine", engine.key());
        file.put("isolation", clash == Clash.SKEW ? "serializable" : "read committed");
        file.put("retries", random.nextInt(2));
        file.put("scripts", scripts);
        file.put("fans", fans);
        if (clash == Clash.SEATS) {
            fans.forEach(fan -> fan.put("wants", List.of("12A", "12B")));
        } else {
            file.put("setup", setup());
            file.put(
                    "rules",
                    Map.of(
                            "no distribution centre ever promises more than it has on its shelves",
                            "SELECT id FROM " + TABLE + " WHERE " + AMOUNT + " < 1000000"));
        }
        return new Yaml().dump(file);
    }

    private List<String> setup() {
        String cells = ", 'Leave it with the neighbour at number 42, or behind the bins'".repeat(columns.size());
        return List.of(
                "CREATE TABLE " + TABLE + " (id varchar(40) PRIMARY KEY, " + AMOUNT + " bigint"
                        + columns.stream()
                                .map(column -> ", " + column + " text")
                                .collect(Collectors.joining()) + ")",
                IntStream.range(0, rows)
                        .mapToObj(row -> "(" + key(row) + ", 1000000" + cells + ")")
                        .collect(Collectors.joining(", ", "INSERT INTO " + TABLE + " VALUES ", "")));
    }

    private String key(int row) {
        return "'%s%04d'".formatted(keyPrefix, row);
    }

    private List<String> script(int fan, int fans) {
        return switch (clash) {
            case OVERWRITE -> List.of(read(rows - 1), write(rows - 1, ":" + AMOUNT + " - 1"));
            case DEADLOCK ->
                List.of("BEGIN", write(fan, AMOUNT + " + 1"), write((fan + 1) % fans, AMOUNT + " + 1"), "COMMIT");
            case QUEUE -> List.of("BEGIN", read(1) + " FOR UPDATE", write(1, AMOUNT + " + 123456789012"), "COMMIT");
            case DUPLICATE ->
                List.of(
                        "BEGIN",
                        "SELECT " + (fan == 2 ? "a_column_that_nobody_has_ever_added" : "*") + " FROM " + TABLE,
                        "INSERT INTO " + TABLE + " (id, " + AMOUNT + ") VALUES (" + key(rows) + ", 1000000)",
                        "COMMIT");
            case SKEW ->
                List.of("BEGIN", "SELECT sum(" + AMOUNT + ") AS total FROM " + TABLE, write(fan, "0"), "COMMIT");
            case SEATS ->
                List.of(
                        "SELECT id, state, fan, version FROM seats WHERE id IN (:seat, :seat2) AND state = 'free'",
                        "UPDATE seats SET state = 'sold', fan = :fan WHERE id IN (:seat, :seat2)"
                                + " AND (state = 'free' OR state = 'held' OR state = 'sold')".repeat(3),
                        "INSERT INTO tickets (seat, fan) VALUES (:seat, :fan), (:seat2, :fan)");
        };
    }

    private String read(int row) {
        return "SELECT " + AMOUNT + ", " + String.join(", ", columns) + " FROM " + TABLE + where(row);
    }

    private String write(int row, String amount) {
        return "UPDATE " + TABLE + " SET " + AMOUNT + " = " + amount
                + columns.stream()
                        .limit(random.nextInt(4))
                        .map(column -> ", " + column + " = 'Ring twice, and wait at the gate for at least a minute'")
                        .collect(Collectors.joining())
                + where(row);
    }

    private String where(int row) {
        return " WHERE id = " + key(row)
                + columns.stream()
                        .limit(random.nextInt(5))
                        .map(column -> " AND " + column + " IS NOT NULL")
                        .collect(Collectors.joining());
    }
}
