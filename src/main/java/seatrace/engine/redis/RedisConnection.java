package seatrace.engine.redis;

import java.io.IOException;
import java.net.Socket;
import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.DefaultJedisSocketFactory;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.util.SafeEncoder;

/** A connection for fans' commands. Once lost it stays lost: one that came back by itself would have forgotten its WATCH. */
final class RedisConnection {
    private final Socket socket;
    private final Jedis jedis;
    private long id = -1;

    RedisConnection(HostAndPort address, JedisClientConfig login) {
        Socket opened = new DefaultJedisSocketFactory(address, login).createSocket();
        socket = opened;
        jedis = new Jedis(
                () -> {
                    if (opened.isClosed()) {
                        throw new JedisConnectionException("the connection is closed");
                    }
                    return opened;
                },
                login);
    }

    /** The server's number for it. */
    long id() {
        if (id < 0) {
            id = jedis.clientId();
        }
        return id;
    }

    @Nullable
    Object send(List<String> words) {
        return jedis.sendCommand(() -> SafeEncoder.encode(words.get(0)), arguments(words));
    }

    /** With no limit on how long the reply takes. */
    @Nullable
    Object sendBlocking(List<String> words) {
        return jedis.sendBlockingCommand(() -> SafeEncoder.encode(words.get(0)), arguments(words));
    }

    private static String[] arguments(List<String> words) {
        return words.subList(1, words.size()).toArray(String[]::new);
    }

    /** Any thread may call this. */
    void cut() {
        try {
            socket.close();
        } catch (IOException e) {
            // It is closed all the same.
        }
    }
}
