package seatrace.engine.redis;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.Protocol;
import seatrace.engine.ServerFolder;

/** A private redis-server on loopback, with random passwords and an account without admin rights for scripts. */
final class RedisProcess implements AutoCloseable {
    private final ServerFolder folder;
    private final int port;
    private final String adminPassword = ServerFolder.password();
    private final String scriptPassword = ServerFolder.password();
    private final String replicaPassword = ServerFolder.password();
    private final Jedis admin;

    /** Scripts can reach only the keys that begin with {@code prefix}. */
    RedisProcess(Path program, String prefix) throws IOException {
        port = ServerFolder.freePort();
        folder = new ServerFolder("redis");
        try {
            Path config = folder.secret(
                    "redis.conf",
                    String.join(
                            "\n",
                            "bind 127.0.0.1",
                            "port " + port,
                            "save \"\"",
                            "set-proc-title no",
                            "repl-diskless-sync-delay 0",
                            "maxmemory 256mb",
                            "user default on >" + adminPassword + " ~* &* +@all",
                            "user script on >" + scriptPassword + " ~" + prefix
                                    + "* +@all -@admin -@dangerous +sort +sort_ro",
                            "user replica on >" + replicaPassword + " +psync +replconf +ping"));
            folder.start(List.of(program.toString(), config.toString()));
            admin = folder.await(this::connectAsAdmin);
        } catch (IOException | RuntimeException e) {
            folder.close();
            throw e;
        }
    }

    HostAndPort address() {
        return new HostAndPort("127.0.0.1", port);
    }

    JedisClientConfig scriptLogin() {
        return login("script", scriptPassword);
    }

    Jedis connectAsAdmin() {
        return new Jedis(address(), login("default", adminPassword));
    }

    private static JedisClientConfig login(String user, String password) {
        return DefaultJedisClientConfig.builder().user(user).password(password).build();
    }

    String info(String field) {
        return admin.info()
                .lines()
                .filter(line -> line.startsWith(field + ":"))
                .map(line -> line.substring(field.length() + 1))
                .findFirst()
                .orElse("");
    }

    void follow(RedisProcess primary) {
        primary.admin.aclSetUser("replica", "on");
        admin.configSet("masteruser", "replica");
        admin.configSet("masterauth", primary.replicaPassword);
        // Detaching first makes it reconnect at once, and not at its next one-second tick.
        admin.replicaofNoOne();
        admin.replicaof("127.0.0.1", primary.port);
    }

    /** Drops the replica's link, and keeps it from coming back. */
    void shutOutReplica() {
        admin.aclSetUser("replica", "off");
        admin.sendCommand(Protocol.Command.CLIENT, "KILL", "TYPE", "replica");
    }

    void promote() {
        admin.replicaofNoOne();
    }

    void kill() {
        folder.kill();
    }

    @Override
    public void close() {
        folder.close();
        RedisNode.hangUp(admin);
    }
}
