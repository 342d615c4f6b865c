package seatrace.engine.redis;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.args.UnblockType;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.util.SafeEncoder;
import seatrace.trace.Key;

/**
 * One Redis server as one race sees it: its keys under a prefix of the race's own, and their expiry on the scenario's
 * clock. It has a connection for our own looks, and keeps those that no fan is using.
 */
final class RedisNode implements AutoCloseable {
    private static final int MOST_IDLE = 64;
    private static final int KEYS_A_CALL = 1000;
    private static final Pattern BLOCKED_CLIENT = Pattern.compile("(?m)^id=(\\d+) .* flags=\\w*b");

    /** What to send for a fan's command, and the names of its keys. */
    record Command(List<String> words, List<String> keys) {}

    private final @Nullable RedisProcess process;
    private final HostAndPort address;
    private final JedisClientConfig login;
    private final String prefix;

    @GuardedBy("this")
    private final Jedis jedis;

    @GuardedBy("this")
    private final Deque<RedisConnection> idle = new ArrayDeque<>();

    @GuardedBy("this")
    private final Set<RedisConnection> lent = new HashSet<>();

    /** The keys that fans have named since {@link #takeNamed}. */
    @GuardedBy("this")
    private final Set<String> named = new LinkedHashSet<>();

    @GuardedBy("this")
    private final Map<String, String> scriptsByDigest = new HashMap<>();

    @GuardedBy("this")
    private @Nullable Boolean reportsClients;

    @GuardedBy("this")
    private boolean closed;

    /** {@code process} is null for the user's own server. */
    RedisNode(HostAndPort address, JedisClientConfig login, @Nullable RedisProcess process, String prefix) {
        this.address = address;
        this.login = login;
        this.process = process;
        this.prefix = prefix;
        jedis = process == null ? new Jedis(address, login) : process.connectAsAdmin();
    }

    Optional<RedisProcess> process() {
        return Optional.ofNullable(process);
    }

    synchronized RedisConnection borrow() {
        checkOpen();
        RedisConnection connection = idle.isEmpty() ? new RedisConnection(address, login) : idle.pop();
        lent.add(connection);
        return connection;
    }

    /** One that has no WATCH or MULTI is {@code reusable}. */
    synchronized void giveBack(RedisConnection connection, boolean reusable) {
        if (lent.remove(connection) && reusable && idle.size() < MOST_IDLE) {
            idle.push(connection);
        } else {
            connection.cut();
        }
    }

    /** Also expires the command's keys that are due. A {@code queued} command goes by the clock at its EXEC. */
    synchronized Command translate(List<String> words, long clock, boolean queued) {
        checkOpen();
        String name = words.get(0).toUpperCase(Locale.ROOT);
        String when = queued ? "" : Long.toString(clock);
        if (name.equals("SCRIPT") && words.size() == 3) {
            remember(words.get(2));
            return new Command(words, List.of());
        }
        if (name.matches("EVAL(SHA)?(_RO)?") && words.size() > 2) {
            if (!words.get(2).matches("0|[1-9]\\d{0,5}") || Integer.parseInt(words.get(2)) > words.size() - 3) {
                // Redis refuses this count of keys.
                return new Command(words, List.of());
            }
            String source = name.contains("SHA")
                    ? scriptsByDigest.get(words.get(1).toLowerCase(Locale.ROOT))
                    : remember(words.get(1));
            if (source != null) {
                int end = 3 + Integer.parseInt(words.get(2));
                List<String> keys = words.subList(3, end);
                named.addAll(keys);
                expire(keys, clock);
                return script(name.replace("SHA", ""), Lua.adapt(source), keys, words.subList(end, words.size()), when);
            }
        }
        List<?> parts = (List<?>) jedis.eval(Lua.TRANSLATE, List.of(), arguments(words, Long.toString(clock)));
        List<String> keys = texts(parts.get(1));
        named.addAll(keys);
        boolean readsClock =
                name.matches("P?TTL|P?EXPIRETIME") ? !keys.isEmpty() : name.equals("TIME") && words.size() == 1;
        return readsClock || (queued && parts.get(2).equals(1L))
                ? script("EVAL", Lua.COMMAND, keys, words, when)
                : new Command(texts(parts.get(0)), keys);
    }

    private Command script(String verb, String source, List<String> keys, List<String> arguments, String clock) {
        List<String> words = new ArrayList<>(List.of(verb, source, Integer.toString(keys.size())));
        words.addAll(prefixed(keys));
        words.addAll(arguments(arguments, clock));
        return new Command(words, keys);
    }

    /** The server knows a fan's Lua only as we adapted it, so EVALSHA needs the source. */
    private synchronized String remember(String source) {
        try {
            scriptsByDigest.put(
                    HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(SafeEncoder.encode(source))),
                    source);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
        return source;
    }

    synchronized void expire(Collection<String> names, long clock) {
        checkOpen();
        if (!names.isEmpty()) {
            jedis.eval(Lua.EXPIRE, prefixed(names), arguments(List.of(), Long.toString(clock)));
        }
    }

    /** Tells the commands that are queued for an EXEC the time. */
    synchronized void setClock(long clock) {
        checkOpen();
        jedis.set(prefix + Lua.CLOCK, Long.toString(clock));
    }

    /** The keys that fans have named since the last call, in their commands or inside their Lua. */
    synchronized List<String> takeNamed() {
        checkOpen();
        Set<String> undeclared = jedis.smembers(prefix + Lua.UNDECLARED);
        if (!undeclared.isEmpty()) {
            named.addAll(undeclared);
            try {
                jedis.srem(prefix + Lua.UNDECLARED, undeclared.toArray(String[]::new));
            } catch (JedisDataException e) {
                // A replica's copy goes when its primary's does.
            }
        }
        List<String> names = List.copyOf(named);
        named.clear();
        return names;
    }

    synchronized List<Key> read(List<String> names) {
        return ((List<?>) jedis.eval(Lua.READ, prefixed(names), List.of()))
                .stream()
                        .map(found -> {
                            List<?> parts = (List<?>) found;
                            long at = (Long) parts.get(2);
                            return new Key(
                                    names.get(((Long) parts.get(0)).intValue() - 1),
                                    parts.get(1).toString(),
                                    at < 0 ? null : at);
                        })
                        .toList();
    }

    /** Each key's name, its whole value, and whether it expires. */
    synchronized List<List<String>> readWhole(List<String> names) {
        return ((List<?>) jedis.eval(Lua.READ_WHOLE, prefixed(names), List.of()))
                .stream()
                        .map(RedisNode::texts)
                        .map(key -> List.of(names.get(Integer.parseInt(key.get(0)) - 1), key.get(1), key.get(2)))
                        .toList();
    }

    /** Whether our account may ask who is blocked. */
    synchronized boolean reportsClients() {
        if (reportsClients == null) {
            try {
                jedis.clientList(jedis.clientId());
                reportsClients = true;
            } catch (JedisDataException e) {
                reportsClients = false;
            }
        }
        return reportsClients;
    }

    /** Those of these clients that the server reports blocked. */
    synchronized Set<Long> blocked(long[] clients) {
        return BLOCKED_CLIENT
                .matcher(jedis.clientList(clients))
                .results()
                .map(found -> Long.valueOf(found.group(1)))
                .collect(Collectors.toSet());
    }

    /** Ends the client's wait with an error, if it has one. */
    synchronized void unblock(long client) {
        try {
            checkOpen();
            jedis.clientUnblock(client, UnblockType.ERROR);
        } catch (JedisException e) {
            // A server that is gone has no waits.
        }
    }

    synchronized void delete(List<String> names) {
        for (int i = 0; i < names.size(); i += KEYS_A_CALL) {
            jedis.del(prefixed(names.subList(i, Math.min(names.size(), i + KEYS_A_CALL)))
                    .toArray(String[]::new));
        }
    }

    String withoutPrefix(String text) {
        return text.replace(prefix, "");
    }

    private List<String> prefixed(Collection<String> names) {
        return names.stream().map(name -> prefix + name).toList();
    }

    private List<String> arguments(List<String> words, String clock) {
        return Stream.concat(words.stream(), Stream.of(prefix, clock)).toList();
    }

    private static List<String> texts(Object list) {
        return ((List<?>) list).stream().map(String::valueOf).toList();
    }

    private synchronized void checkOpen() {
        if (closed) {
            throw new JedisConnectionException("the race is over");
        }
    }

    /** Drops the connections that fans are using. */
    synchronized void cutBusyFans() {
        lent.forEach(RedisConnection::cut);
        lent.clear();
    }

    static void hangUp(Jedis jedis) {
        try {
            jedis.close();
        } catch (JedisException e) {
            // The server is gone already.
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        cutBusyFans();
        idle.forEach(RedisConnection::cut);
        hangUp(jedis);
        process().ifPresent(RedisProcess::close);
    }
}
