package seatrace.race.fans;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import seatrace.engine.Untyped;
import seatrace.engine.redis.RedisGroup;
import seatrace.scenario.script.Action;

/** Sends a fan's Redis command, and puts what came back into its variables. */
final class RedisStep {
    private RedisStep() {}

    /** Returns the variables that it set. A server that is down only fails to agree when all are asked. */
    static Map<String, @Nullable Object> run(
            Fan fan, Action.Redis command, RedisGroup redis, FanVariables variables, long clock)
            throws RedisGroup.Refusal {
        List<String> words = command.with(
                name -> String.valueOf(variables.value(fan, name, fan.line().place())));
        Map<String, @Nullable Object> results = new LinkedHashMap<>();
        if (command.all()) {
            long start = System.nanoTime();
            fan.rows = 0;
            for (String server : redis.names()) {
                try {
                    Object reply = redis.run(server, words, clock);
                    fan.rows += reply == null || reply.equals(0L) ? 0 : 1;
                } catch (RedisGroup.Refusal e) {
                    if (!String.valueOf(e.getMessage()).endsWith("does not answer")) {
                        throw e;
                    }
                }
            }
            results.put("acks", fan.rows);
            results.put("elapsed_ms", (System.nanoTime() - start) / 1_000_000);
        } else {
            Object reply = redis.run(fan.redis, words, clock);
            fan.rows = reply == null ? 0 : 1;
            results.put("reply", reply instanceof String text ? new Untyped(text) : reply);
        }
        fan.columns.putAll(results);
        return results;
    }
}
