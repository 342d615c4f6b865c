package seatrace.engine.redis;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Response;
import redis.clients.jedis.Transaction;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.util.SafeEncoder;
import seatrace.trace.Key;

/**
 * One Redis server as one race sees it: its keys under a prefix of the race's own, and their expiry on the scenario's
 * clock. A key's real expiry is its time on that clock plus a century, and we delete it when the clock gets there.
 */
final class RedisNode implements AutoCloseable {
    private static final long CENTURY = Duration.ofDays(36_500).toMillis();
    private static final String EXPIRE = """
            for _, key in ipairs(KEYS) do
              local at = redis.call('PEXPIRETIME', key)
              if at > 0 and at <= tonumber(ARGV[1]) then redis.call('DEL', key) end
            end
            """;
    private static final String POSTPONE = """
            for _, key in ipairs(KEYS) do
              local left = redis.call('PTTL', key)
              if left >= 0 and left < tonumber(ARGV[2]) then redis.call('PEXPIREAT', key, string.format('%.0f', ARGV[1] + math.floor((left + 5) / 10) * 10)) end
            end
            """;
    private static final String READ = """
            local found = {}
            for i, key in ipairs(KEYS) do
              local kind = redis.call('TYPE', key).ok
              if kind ~= 'none' then
                found[#found + 1] = {i, kind == 'string' and redis.call('GETRANGE', key, 0, 79) or '(a ' .. kind .. ')', redis.call('PEXPIRETIME', key)}
              end
            end
            return found
            """;

    final @Nullable RedisProcess process;
    private final Jedis jedis;
    private final String prefix;

    RedisNode(Jedis jedis, @Nullable RedisProcess process, String prefix) {
        this.jedis = jedis;
        this.process = process;
        this.prefix = prefix;
    }

    /** Runs a script's command, and tells {@code named} of each key in it. Nil is null. */
    @Nullable
    Object run(List<String> words, long clock, Consumer<String> named) {
        List<String> args = new ArrayList<>(words);
        List<String> keys = new ArrayList<>();
        // A command without a key is refused here, so none can reach beyond the race's own.
        for (String key : jedis.commandGetKeys(words.toArray(String[]::new))) {
            named.accept(key);
            keys.add(prefix + key);
            args.set(1 + args.subList(1, args.size()).indexOf(key), prefix + key);
        }
        if (keys.isEmpty()) {
            throw new JedisDataException("the command names no key");
        }
        Response<Object> reply;
        try (Transaction atOnce = jedis.multi()) {
            atOnce.eval(EXPIRE, keys, List.of(Long.toString(CENTURY + clock)));
            reply = atOnce.sendCommand(
                    () -> args.get(0).getBytes(StandardCharsets.UTF_8),
                    args.subList(1, args.size()).toArray(String[]::new));
            atOnce.eval(POSTPONE, keys, List.of(Long.toString(CENTURY + clock), Long.toString(CENTURY / 2)));
            atOnce.exec();
        }
        Object value = SafeEncoder.encodeObject(reply.get());
        if (words.get(0).matches("(?i)p?ttl") && value instanceof Long left && left > 0) {
            return (jedis.pexpireTime(keys.get(0)) - CENTURY - clock)
                    / (words.get(0).length() == 3 ? 1000 : 1);
        }
        return value instanceof List<?> list ? list.isEmpty() ? null : list.toString() : value;
    }

    /** A replica's keys are expired by its primary. */
    List<Key> read(List<String> names, long clock, boolean expire) {
        List<String> keys = names.stream().map(name -> prefix + name).toList();
        if (expire) {
            jedis.eval(EXPIRE, keys, List.of(Long.toString(CENTURY + clock)));
        }
        return ((List<?>) jedis.eval(READ, keys, List.of()))
                .stream()
                        .map(found -> {
                            List<?> parts = (List<?>) found;
                            long at = (Long) parts.get(2);
                            return new Key(
                                    names.get(((Long) parts.get(0)).intValue() - 1),
                                    parts.get(1).toString(),
                                    at < 0 ? null : at - CENTURY);
                        })
                        .toList();
    }

    void delete(Collection<String> names) {
        if (!names.isEmpty()) {
            jedis.del(names.stream().map(name -> prefix + name).toArray(String[]::new));
        }
    }

    static void hangUp(Jedis jedis) {
        try {
            jedis.close();
        } catch (JedisException e) {
            // The server is gone already.
        }
    }

    @Override
    public void close() {
        hangUp(jedis);
        if (process != null) {
            process.close();
        }
    }
}
