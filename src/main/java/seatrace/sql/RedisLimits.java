package seatrace.sql;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The Redis commands that a race cannot run truthfully, and why. */
public final class RedisLimits {
    private static final String FIELD_EXPIRY = "a hash field's expiry cannot follow the scenario's clock";
    private static final String DATABASE = "a race keeps to one database";
    private static final Map<String, String> REASONS = new HashMap<>();

    static {
        refuse(
                "a step has one reply, and channels lie outside the race's keys",
                "SUBSCRIBE PSUBSCRIBE SSUBSCRIBE UNSUBSCRIBE PUNSUBSCRIBE SUNSUBSCRIBE PUBLISH SPUBLISH PUBSUB MONITOR");
        refuse("it reaches keys that are not the race's own", "KEYS SCAN RANDOMKEY DBSIZE FLUSHALL FLUSHDB");
        refuse(DATABASE, "SELECT SWAPDB MOVE MIGRATE");
        refuse(FIELD_EXPIRY, "HEXPIRE HPEXPIRE HEXPIREAT HPEXPIREAT");
        refuse(
                "fans share the connections that are not in use",
                "AUTH HELLO CLIENT RESET QUIT READONLY READWRITE WAIT WAITAOF");
        refuse(
                "it is about the server, and not the race's keys",
                "ACL BGREWRITEAOF BGSAVE CLUSTER COMMAND CONFIG DEBUG FAILOVER FUNCTION INFO LASTSAVE LATENCY MODULE PSYNC"
                        + " REPLCONF REPLICAOF ROLE SAVE SHUTDOWN SLAVEOF SLOWLOG SYNC");
    }

    private RedisLimits() {}

    private static void refuse(String reason, String names) {
        Stream.of(names.split(" ", -1)).forEach(name -> REASONS.put(name, reason));
    }

    /** Says what is not supported in this command. The server is asked later whether any other command has a key. */
    public static Optional<String> refusal(List<String> command) {
        List<String> words =
                command.stream().map(word -> word.toUpperCase(Locale.ROOT)).toList();
        String name = words.get(0);
        if (REASONS.containsKey(name)) {
            return because(name, REASONS.get(name));
        }
        if (name.equals("SCRIPT") && words.size() > 1 && !words.get(1).equals("LOAD")) {
            return because("SCRIPT " + words.get(1), "it reaches scripts that are not the race's own");
        }
        for (int i = 2; i + 1 < words.size() && !words.get(i).equals("FIELDS"); i++) {
            String option = words.get(i);
            if (name.matches("SORT(_RO)?")
                    && option.matches("BY|GET")
                    && words.get(i + 1).contains("*")) {
                return because(
                        name + " " + option + " with a pattern", "it reaches keys that the command does not name");
            }
            if (name.equals("COPY") && i > 2 && option.equals("DB")) {
                return because("COPY DB", DATABASE);
            }
            if (name.matches("H[GS]ETEX") && option.matches("[EP]X(AT)?")) {
                return because(name + " " + option, FIELD_EXPIRY);
            }
        }
        return Optional.empty();
    }

    private static Optional<String> because(String what, String reason) {
        return Optional.of("Redis's " + what + " is not supported: " + reason);
    }
}
