package seatrace.lab.explore;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import seatrace.scenario.Engine;

/** Writes one small program twice, from a seed: with a race planted in it, and correct. Both have the same schema. */
final class ProgramPair {
    enum Race {
        LOST_UPDATE,
        LOST_UPDATE_IN_ROUTINE,
        LOST_UPDATE_IN_TRIGGER,
        LOST_UPDATE_BESIDE_QUEUE,
        CHECK_THEN_INSERT,
        JOB_DONE_TWICE,
        DEADLOCK_IN_ROUTINE,
        DEADLOCK_IN_BATCH,
        DEADLOCK_IN_LOCKING_READ,
        READ_SKEW_IN_ROUTINE,
        CHECK_AT_COMMIT,
        RANDOM_SEAT
    }

    /** A column's type and first value, and SQL that makes the next value from the one at %s. */
    private record Value(String type, String first, String next) {}

    private static final List<Value> POSTGRES_VALUES = List.of(
            new Value("int", "100", "%s + 10"),
            new Value("numeric(12, 2)", "round((random() * 100)::numeric, 2)", "%s + 0.01"),
            new Value("timestamptz", "now() + interval '3 days'", "%s + interval '30 days'"),
            new Value("timestamptz", "NULL", "coalesce(%s, now()) + interval '1 hour'"),
            new Value("date", "current_date", "%s + 1"),
            new Value("text", "repeat('x', 1500)", "%s || '!'"),
            new Value("int[]", "'{}'", "array_append(%s, 7)"),
            new Value("uuid[]", "'{}'", "array_append(%s, gen_random_uuid())"),
            new Value("boolean", "false", "NOT %s"),
            new Value(
                    "jsonb",
                    "jsonb_build_object('about', repeat('y', 1200), 'credits', 0)",
                    "%1$s || jsonb_build_object('credits', (%1$s->>'credits')::int + 1, 'at', clock_timestamp(), 'nonce', md5(random()::text))"));

    private static final List<Value> MYSQL_VALUES = List.of(
            new Value("int", "100", "%s + 10"),
            new Value("decimal(12, 2)", "round(rand() * 100, 2)", "%s + 0.01"),
            new Value("datetime(6)", "now(6) + INTERVAL 3 DAY", "%s + INTERVAL 30 DAY"),
            new Value("datetime", "NULL", "coalesce(%s, now()) + INTERVAL 1 HOUR"),
            new Value("date", "curdate()", "%s + INTERVAL 1 DAY"),
            new Value("text", "repeat('x', 1500)", "concat(%s, '!')"),
            new Value("boolean", "false", "NOT %s"),
            new Value(
                    "json",
                    "json_object('about', repeat('y', 1200), 'credits', 0)",
                    "json_set(%1$s, '$.credits', json_extract(%1$s, '$.credits') + 1, '$.nonce', sha2(rand(), 256))"));

    private static final List<String> POSTGRES_EXTRAS = List.of(
            "created_at timestamptz DEFAULT now()",
            "on_day date DEFAULT current_date",
            "token uuid DEFAULT gen_random_uuid()",
            "luck float8 DEFAULT random()",
            "secret text DEFAULT encode(sha256(random()::text::bytea), 'base64')",
            "backend int DEFAULT pg_backend_pid()",
            "xact text DEFAULT pg_current_xact_id()::text",
            "epoch bigint DEFAULT extract(epoch FROM clock_timestamp())",
            "number bigint GENERATED ALWAYS AS IDENTITY",
            "answer int GENERATED ALWAYS AS (6 * 7) STORED");

    private static final List<String> MYSQL_EXTRAS = List.of(
            "created_at timestamp DEFAULT CURRENT_TIMESTAMP",
            "changed_at datetime(3) DEFAULT CURRENT_TIMESTAMP(3) ON UPDATE CURRENT_TIMESTAMP(3)",
            "touched_at timestamp DEFAULT CURRENT_TIMESTAMP ON UPDATE CURRENT_TIMESTAMP",
            "token char(36) DEFAULT (uuid())",
            "raw_token binary(16) DEFAULT (uuid_to_bin(uuid()))",
            "luck double DEFAULT (rand())",
            "answer int GENERATED ALWAYS AS (6 * 7) STORED");

    final Engine engine;
    final Race race;
    private final long seed;

    ProgramPair(long seed) {
        this.seed = seed;
        engine = engineOf(seed);
        Race turn = Race.values()[(int) (seed / 2 % Race.values().length)];
        // MySQL has no deferred checks.
        race = engine == Engine.MYSQL && turn == Race.CHECK_AT_COMMIT ? Race.CHECK_THEN_INSERT : turn;
    }

    static Engine engineOf(long seed) {
        return seed % 2 == 0 ? Engine.POSTGRES : Engine.MYSQL;
    }

    String yaml(boolean planted) {
        return new Writer(planted).write();
    }

    /** It draws the same random numbers whether or not the race is planted. */
    private final class Writer {
        private final Random random = new Random(new SplittableRandom(seed).nextLong());
        private final boolean mysql = engine == Engine.MYSQL;
        private final boolean planted;
        private final List<String> setup = new ArrayList<>();
        private final Value value = pick(mysql ? MYSQL_VALUES : POSTGRES_VALUES);
        private final boolean cureByLock = random.nextBoolean();
        private final boolean audited = random.nextInt(3) == 0;
        private String ana = "";
        private String ben = "";

        Writer(boolean planted) {
            this.planted = planted;
        }

        String write() {
            switch (race) {
                case LOST_UPDATE -> lostUpdate();
                case LOST_UPDATE_IN_ROUTINE -> lostUpdateInRoutine();
                case LOST_UPDATE_IN_TRIGGER -> lostUpdateInTrigger();
                case LOST_UPDATE_BESIDE_QUEUE -> lostUpdateBesideQueue();
                case CHECK_THEN_INSERT -> checkThenInsert();
                case JOB_DONE_TWICE -> jobDoneTwice();
                case DEADLOCK_IN_ROUTINE -> deadlockInRoutine();
                case DEADLOCK_IN_BATCH -> deadlockInBatch();
                case DEADLOCK_IN_LOCKING_READ -> deadlockInLockingRead();
                case READ_SKEW_IN_ROUTINE -> readSkewInRoutine();
                case CHECK_AT_COMMIT -> checkAtCommit();
                case RANDOM_SEAT -> randomSeat();
            }
            Map<String, Object> keys = new LinkedHashMap<>();
            keys.put("engine", engine.key());
            keys.put(
                    "setup",
                    setup.stream()
                            .map(sql -> sql + (mysql ? "//\n" : ";\n"))
                            .collect(Collectors.joining("", mysql ? "DELIMITER //\n" : "", "")));
            keys.put("fans", List.of(Map.of("name", "Ana", "script", "a"), Map.of("name", "Ben", "script", "b")));
            keys.put("scripts", Map.of("a", ana + "\n", "b", (ben.isEmpty() ? ana : ben) + "\n"));
            DumperOptions style = new DumperOptions();
            style.setWidth(400);
            return new Yaml(style).dump(keys);
        }

        private void lostUpdate() {
            accounts(value);
            ana = "BEGIN;\n" + addToAccount(true) + (random.nextBoolean() ? event() : "") + "COMMIT;";
        }

        private String addToAccount(boolean mayBeAtomic) {
            String read = "SELECT v FROM accounts WHERE id = 1";
            return planted || cureByLock || !mayBeAtomic
                    ? read + (planted ? "" : " FOR UPDATE") + ";\nUPDATE accounts SET v = "
                            + value.next().formatted(mysql ? ":v" : "(:v::" + value.type() + ")") + " WHERE id = 1;\n"
                    : read + ";\nUPDATE accounts SET v = " + value.next().formatted("v") + " WHERE id = 1;\n";
        }

        private String readThenWriteBody() {
            return "SELECT v INTO was FROM accounts WHERE id = 1" + (planted ? "" : " FOR UPDATE")
                    + "; UPDATE accounts SET v = " + value.next().formatted("was") + " WHERE id = 1;";
        }

        private void lostUpdateInRoutine() {
            accounts(value);
            ana = routine("top_up", "", "was " + value.type(), readThenWriteBody())
                    .formatted("");
        }

        private void lostUpdateInTrigger() {
            accounts(value);
            table("sales", serial() + ", fan varchar(9)");
            trigger("count_sale", "AFTER INSERT", "sales", "was " + value.type(), readThenWriteBody());
            ana = "INSERT INTO sales (fan) VALUES (:fan);";
        }

        private void lostUpdateBesideQueue() {
            accounts(value);
            jobs();
            ana =
                    "BEGIN \\; SELECT id FROM jobs WHERE worker IS NULL ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED;\n\\if-none give-up\n"
                            + addToAccount(false) + "UPDATE jobs SET worker = :fan WHERE id = :id \\; COMMIT;";
        }

        private void jobDoneTwice() {
            jobs();
            table("mails", serial() + ", job int");
            String take = "BEGIN \\; SELECT id FROM jobs WHERE worker IS NULL ORDER BY id LIMIT 1"
                    + (planted ? "" : " FOR UPDATE SKIP LOCKED") + ";\n\\if-none give-up\n"
                    + "INSERT INTO mails (job) VALUES (:id) \\; UPDATE jobs SET worker = :fan WHERE id = :id \\; COMMIT;\n";
            ana = take.repeat(1 + random.nextInt(2));
            ben = take;
        }

        private void checkThenInsert() {
            accounts(value);
            table(
                    "bookings",
                    (!mysql && random.nextBoolean() ? "id uuid PRIMARY KEY DEFAULT gen_random_uuid()" : serial())
                            + ", account int REFERENCES accounts (id), fan varchar(9)");
            String check = random.nextBoolean()
                    ? "INSERT INTO bookings (account, fan) SELECT 1, :fan FROM (SELECT count(*) n FROM bookings) c WHERE n = 0;\n"
                    : "SELECT 1 FROM (SELECT count(*) n FROM bookings) c WHERE n = 0;\n\\if-none give-up\nINSERT INTO bookings (account, fan) VALUES (1, :fan);\n";
            ana = planted ? check : "BEGIN;\nSELECT id FROM accounts WHERE id = 1 FOR UPDATE;\n" + check + "COMMIT;";
        }

        private void deadlockInRoutine() {
            accounts(mysql ? MYSQL_VALUES.get(0) : POSTGRES_VALUES.get(0));
            String move = "UPDATE accounts SET v = v - 1 WHERE id = a; UPDATE accounts SET v = v + 1 WHERE id = b;";
            String lock = "SELECT id INTO was FROM accounts WHERE id = %s FOR UPDATE; ";
            String first = planted
                    ? (cureByLock ? lock.formatted("a") + lock.formatted("b") : "")
                    : lock.formatted("least(a, b)") + (cureByLock ? lock.formatted("greatest(a, b)") : "");
            String call = routine("transfer", "a int, b int", "was int", first + move);
            ana = call.formatted("1, 2");
            ben = call.formatted("2, 1");
        }

        private void deadlockInBatch() {
            table("stock", "sku varchar(9) PRIMARY KEY, n int");
            if (random.nextBoolean()) {
                setup.add("INSERT INTO stock (sku, n) VALUES ('cap', 0), ('hat', 0)");
            }
            String upsert = "INSERT INTO stock (sku, n) VALUES ('%s', 1), ('%s', 1) "
                    + (mysql
                            ? "ON DUPLICATE KEY UPDATE n = n + 1;"
                            : cureByLock
                                    ? "ON CONFLICT (sku) DO UPDATE SET n = stock.n + 1;"
                                    : "ON CONFLICT DO NOTHING;");
            if (!mysql && !cureByLock) {
                setup.add("DELETE FROM stock");
            }
            ana = upsert.formatted("cap", "hat");
            ben = planted ? upsert.formatted("hat", "cap") : ana;
        }

        private void deadlockInLockingRead() {
            accounts(value);
            String lock = "BEGIN \\; SELECT id FROM accounts WHERE id IN (1, 2) ORDER BY id%s FOR UPDATE;\n"
                    + "UPDATE accounts SET v = " + value.next().formatted("v").replace("%", "%%")
                    + " WHERE id = 1 \\; COMMIT;";
            ana = lock.formatted("");
            ben = lock.formatted(planted ? " DESC" : "");
        }

        private void readSkewInRoutine() {
            accounts(mysql ? MYSQL_VALUES.get(0) : POSTGRES_VALUES.get(0));
            table("totals", serial() + ", total int");
            ana = routine(
                            "take_stock",
                            "",
                            "was int",
                            planted
                                    ? "SELECT v INTO was FROM accounts WHERE id = 1; SELECT was + v INTO was FROM accounts WHERE id = 2; INSERT INTO totals (total) VALUES (was);"
                                    : "SELECT sum(v) INTO was FROM accounts; INSERT INTO totals (total) VALUES (was);")
                    .formatted("");
            ben =
                    "BEGIN \\; UPDATE accounts SET v = v - 5 WHERE id = 1 \\; UPDATE accounts SET v = v + 5 WHERE id = 2 \\; COMMIT;";
        }

        private void checkAtCommit() {
            accounts(value);
            table("guests", serial() + ", fan text");
            setup.add("CREATE FUNCTION one_guest() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
                    + (planted
                            ? ""
                            : cureByLock
                                    ? "PERFORM 1 FROM accounts WHERE id = 1 FOR UPDATE; "
                                    : "PERFORM pg_advisory_xact_lock(1); ")
                    + "IF (SELECT count(*) FROM guests) > 1 THEN RAISE 'full'; END IF; RETURN NULL; END $$");
            setup.add(
                    "CREATE CONSTRAINT TRIGGER one_guest AFTER INSERT ON guests INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION one_guest()");
            String insert = "INSERT INTO guests (fan) VALUES (:fan);";
            ana = random.nextBoolean() ? insert : "BEGIN;\n" + insert + "\nCOMMIT;";
        }

        private void randomSeat() {
            table("places", "id int PRIMARY KEY, fan varchar(9)");
            setup.add("INSERT INTO places (id) VALUES (1), (2), (3)" + (random.nextBoolean() ? ", (4), (5), (6)" : ""));
            ana = "BEGIN \\; SELECT id FROM places WHERE fan IS NULL ORDER BY " + (mysql ? "rand()" : "random()")
                    + " LIMIT 1" + (planted ? "" : " FOR UPDATE")
                    + ";\nUPDATE places SET fan = :fan WHERE id = :id \\; COMMIT;";
        }

        private void accounts(Value of) {
            table("accounts", "id int PRIMARY KEY, v " + of.type());
            setup.add("INSERT INTO accounts (id, v) VALUES (1, %1$s), (2, %1$s)".formatted(of.first()));
            if (audited) {
                table("audit", serial() + ", account int, session bigint");
                trigger(
                        "keep_audit",
                        "AFTER UPDATE",
                        "accounts",
                        "was int",
                        "INSERT INTO audit (account, session) VALUES (NEW.id, "
                                + (mysql ? "connection_id()" : "pg_backend_pid()") + ");");
            }
            if (random.nextInt(4) == 0 && !mysql) {
                setup.add("ALTER TABLE accounts ADD updated_at timestamp(0)");
                trigger("stamp", "BEFORE UPDATE", "accounts", "was int", "NEW.updated_at := now();");
            }
        }

        private void jobs() {
            table("jobs", "id int PRIMARY KEY, worker varchar(9)");
            setup.add("INSERT INTO jobs (id) VALUES (1), (2), (3)");
        }

        private String event() {
            table("events", serial() + ", fan varchar(9)");
            return "INSERT INTO events (fan) VALUES (:fan);\n";
        }

        private String serial() {
            return mysql ? "id int PRIMARY KEY AUTO_INCREMENT" : "id serial PRIMARY KEY";
        }

        private void table(String name, String columns) {
            setup.add("CREATE TABLE " + name + " (" + columns
                    + (mysql ? MYSQL_EXTRAS : POSTGRES_EXTRAS)
                            .stream()
                                    .filter(extra -> random.nextInt(4) == 0)
                                    .map(extra -> ", " + extra)
                                    .collect(Collectors.joining())
                    + ")");
        }

        /** Returns a script that calls it in one transaction, with %s for the arguments. */
        private String routine(String name, String parameters, String variable, String body) {
            int form = random.nextInt(2);
            if (mysql) {
                String inner = form == 0 ? "START TRANSACTION; " + body + " COMMIT;" : body;
                setup.add("CREATE PROCEDURE %s(%s) BEGIN DECLARE %s; %s END"
                        .formatted(name, parameters, variable, inner));
                return form == 0 ? "CALL " + name + "(%s);" : "BEGIN;\nCALL " + name + "(%s);\nCOMMIT;";
            }
            setup.add((form == 0 ? "CREATE PROCEDURE %s(%s)" : "CREATE FUNCTION %s(%s) RETURNS void")
                            .formatted(name, parameters)
                    + " LANGUAGE plpgsql AS $$ DECLARE " + variable + "; BEGIN " + body + " END $$");
            return (form == 0 ? "CALL " : "SELECT ") + name + "(%s);";
        }

        private void trigger(String name, String when, String table, String variable, String body) {
            String head = "CREATE TRIGGER " + name + " " + when + " ON " + table + " FOR EACH ROW ";
            if (mysql) {
                setup.add(head + "BEGIN DECLARE " + variable + "; " + body + " END");
            } else {
                setup.add("CREATE FUNCTION " + name + "() RETURNS trigger LANGUAGE plpgsql AS $$ DECLARE " + variable
                        + "; BEGIN " + body + " RETURN NEW; END $$");
                setup.add(head + "EXECUTE FUNCTION " + name + "()");
            }
        }

        private <T> T pick(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }
    }
}
