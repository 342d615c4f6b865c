package seatrace.engine.redis;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.util.SafeEncoder;
import seatrace.sql.RedisLimits;

/**
 * One fan's dealings with one Redis server. It has a connection to itself while a command runs, a key is watched or a
 * MULTI is open. It belongs to whichever thread has the fan's turn; only {@link #waiting}, {@link #cancel} and
 * {@link #abandon} are for other threads.
 */
public final class RedisSession {
    /** {@code value} is null for nil, a Long, or text. Nil and an empty list count as {@code none}, but not an empty EXEC. */
    public record Reply(@Nullable Object value, boolean none) {}

    /** Runs a call that may block for long. */
    public interface Patience {
        Reply await(Supplier<Reply> call);
    }

    private record Held(RedisNode node, RedisConnection connection) {}

    private final RedisGroup group;
    private final String server;
    private final String fan;
    private final @Nullable Patience patience;
    /** The keys that are watched or queued, which must expire before an EXEC if they are due. */
    private final Set<String> involved = new HashSet<>(2);

    private boolean inMulti;
    private volatile @Nullable Held held;
    private volatile @Nullable RedisWait wait;
    private volatile boolean abandoned;

    /** With no {@code patience}, a command that would wait is refused. */
    RedisSession(RedisGroup group, String server, String fan, @Nullable Patience patience) {
        this.group = group;
        this.server = server;
        this.fan = fan;
        this.patience = patience;
    }

    public Reply run(List<String> words, long clock) throws RedisGroup.Refusal {
        Optional<String> refusal = RedisLimits.refusal(words);
        if (refusal.isPresent()) {
            throw new RedisGroup.Refusal(refusal.get());
        }
        Held now = held;
        RedisNode node = now == null ? group.serving(server) : now.node();
        try {
            if (now == null) {
                now = new Held(node, node.borrow());
                held = now;
            }
            if (abandoned) {
                throw new JedisConnectionException("the fan has been ended");
            }
            return send(now, words, clock);
        } catch (JedisConnectionException e) {
            release(false);
            throw new RedisGroup.Unreachable(server);
        } catch (JedisException e) {
            throw new RedisGroup.Refusal(
                    node.withoutPrefix(String.valueOf(e.getMessage())).strip());
        } finally {
            if (!inMulti && involved.isEmpty()) {
                release(true);
            }
        }
    }

    private Reply send(Held on, List<String> words, long clock) {
        String name = words.get(0).toUpperCase(Locale.ROOT);
        if (name.equals("EXEC")) {
            return exec(on, words, clock);
        }
        if (name.matches("MULTI|DISCARD|UNWATCH")) {
            Reply reply = reply(on, on.connection().send(words));
            inMulti = name.equals("MULTI") || (inMulti && name.equals("UNWATCH"));
            if (!inMulti) {
                involved.clear();
            }
            return reply;
        }
        RedisNode.Command command = on.node().translate(words, clock, inMulti);
        Optional<BlockingCommand> blocking = inMulti ? Optional.empty() : BlockingCommand.of(words, command.keys());
        if (blocking.isPresent()) {
            return block(on, command.words(), blocking.get());
        }
        Reply reply = reply(on, on.connection().send(command.words()));
        if (inMulti || name.equals("WATCH")) {
            involved.addAll(command.keys());
        } else if (name.matches("FCALL|EVALSHA|RESTORE")) {
            // These can set an expiry that we did not see coming.
            on.node().expire(command.keys(), clock);
        }
        return reply;
    }

    private Reply exec(Held on, List<String> words, long clock) {
        if (inMulti) {
            on.node().expire(involved, clock);
            on.node().setClock(clock);
            inMulti = false;
            involved.clear();
        }
        Object value = plain(on, on.connection().send(words));
        return new Reply(value, value == null);
    }

    private Reply block(Held on, List<String> words, BlockingCommand command) {
        if (patience == null || !on.node().reportsClients()) {
            return withoutWaiting(on, words, command);
        }
        RedisWait begun = new RedisWait(fan, command, on.node(), on.connection().id());
        wait = begun;
        group.waits().add(begun);
        try {
            return patience.await(() -> reply(on, on.connection().sendBlocking(words)));
        } finally {
            group.waits().remove(begun);
            finishWait();
            if (abandoned) {
                // The server may not have noticed the closed socket yet, and would hand it the next element.
                begun.unblock();
            }
        }
    }

    /** Inside MULTI a blocking command answers at once. That would end a WATCH, so another connection does it. */
    private Reply withoutWaiting(Held on, List<String> words, BlockingCommand command) {
        RedisConnection other = on.node().borrow();
        try {
            other.send(List.of("MULTI"));
            other.send(words);
            Object first = ((List<?>) requireNonNull(other.send(List.of("EXEC")))).get(0);
            if (first instanceof JedisDataException error) {
                throw error;
            }
            if (first == null) {
                throw new JedisDataException(command.name() + " would wait, which "
                        + (patience == null
                                ? "a setup may not"
                                : "needs an account that may run CLIENT ID and CLIENT LIST"));
            }
            return reply(on, first);
        } finally {
            on.node().giveBack(other, false);
        }
    }

    private static Reply reply(Held on, @Nullable Object raw) {
        return new Reply(plain(on, raw), raw == null || (raw instanceof List<?> list && list.isEmpty()));
    }

    private static @Nullable Object plain(Held on, @Nullable Object raw) {
        if (raw instanceof List<?> list) {
            return list.stream()
                    .map(part -> Objects.toString(plain(on, part), "nil"))
                    .collect(Collectors.joining(", ", "[", "]"));
        }
        if (raw instanceof JedisDataException error) {
            return on.node().withoutPrefix("(error) " + error.getMessage());
        }
        return raw instanceof byte[] bytes ? on.node().withoutPrefix(SafeEncoder.encode(bytes)) : raw;
    }

    /** The blocking command that the server has now. */
    public Optional<BlockingCommand> waiting() {
        return Optional.ofNullable(wait).map(RedisWait::command);
    }

    /** Asks the server to end a blocking command with an error. */
    public synchronized void cancel() {
        Optional.ofNullable(wait).ifPresent(RedisWait::unblock);
    }

    /** Waits for a cancel that is under way, which could otherwise hit the connection's next fan. */
    private synchronized void finishWait() {
        wait = null;
    }

    /** Drops the socket as a crash would, and lets no further command through. */
    public synchronized void abandon() {
        abandoned = true;
        Optional.ofNullable(held).ifPresent(now -> now.connection().cut());
    }

    /** Hangs up, so that the server forgets any WATCH and MULTI. The session can be used again. */
    public void reset() {
        release(false);
    }

    private void release(boolean reusable) {
        Held was = letGo();
        inMulti = false;
        involved.clear();
        if (was != null) {
            was.node().giveBack(was.connection(), reusable && !abandoned);
        }
    }

    private synchronized @Nullable Held letGo() {
        Held was = held;
        held = null;
        return was;
    }
}
