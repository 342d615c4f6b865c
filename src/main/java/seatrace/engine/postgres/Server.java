package seatrace.engine.postgres;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import seatrace.engine.ServerException;

/** A PostgreSQL server that races can run on: our own, or the user's. Closing it closes the schemas still open. */
public final class Server implements AutoCloseable {
    private static final int OLDEST_VERSION = 14;
    private static final Logger LOG = LoggerFactory.getLogger(Server.class);

    private final Address address;
    private final @Nullable Embedded embedded;
    private final boolean keep;
    private final String product;
private final List<String> flatters = new ArrayList<>();
    private final String stem = "seatrace_" + UUID.randomUUID().toString().substring(0, 8);
    private final Set<String> existing = new HashSet<>();
    private final Set<Schema> open = ConcurrentHashMap.newKeySet();
    private boolean closed;

    private Server(Address address, @Nullable Embedded embedded, boolean keep) {
        this.address = address;
        this.embedded = embedded;
        this.keep = keep;
        try (Connection connection = address.connect(Schema.OBSERVER, "public")) {
            product = "PostgreSQL "
                    + connection.getMetaData().getDatabaseProductVersion().split(" ", -1)[0];
            if (connection.getMetaData().getDatabaseMajorVersion() < OLDEST_VERSION) {
                throw new SQLException(product + " is too old; Seatrace needs " + OLDEST_VERSION + " or later");
}
try (Statement statement = connection.createStatement();
    ResultSet off = statement.executeQuery("SELECT name FROM pg_settings WHERE name IN ('fsync', 'synchronous_commit') AND setting = 'off'")) {
    while (off.next()) {
        flatters.add(off.getString(1) + " off");
    }
}
        } catch (SQLException e) {
            throw trouble("cannot connect to", e);
        }
        // Ctrl-C must leave no server running and no schema behind.
        Runtime.getRuntime().addShutdownHook(new Thread(this::close, "seatrace-shutdown"));
    }

    public static Server embedded() {
        try {
            Embedded embedded = new Embedded();
            return new Server(embedded.role(), embedded, false);
        } catch (IOException | SQLException | RuntimeException e) {
            throw new ServerException("cannot start the embedded PostgreSQL: " + e.getMessage(), e);
        }
    }

    /** The user's own server; with {@code keep}, the schemas of its races stay. */
    public static Server at(String jdbcUrl, boolean keep) {
        return new Server(new Address(jdbcUrl, new Properties()), null, keep);
    }

    public String product() {
        return product;
    }

    /** The settings that make it faster than a server that keeps its data safe. */
public List<String> flatters() {
    return List.copyOf(flatters);
}

    /** A new, empty schema. It takes the name of one that was dropped, so that a psql session outlives a reset. */
    public synchronized Schema newSchema() {
        String name = stem;
        for (int i = 2; existing.contains(name); i++) {
            name = stem + "_" + i;
        }
        try {
            asOwner("CREATE SCHEMA " + name
                    + (embedded == null ? "" : " AUTHORIZATION " + Embedded.ROLE + ";" + embedded.mendRole()));
            existing.add(name);
            Schema schema = new Schema(this, name);
            open.add(schema);
            return schema;
        } catch (SQLException e) {
            throw trouble("cannot create a schema on", e);
        }
    }

    Connection connect(String program, String schema) throws SQLException {
        return address.connect(program, schema);
    }

    /** A command for a terminal that opens psql in the schema. It holds no password. */
    String psqlCommand(String schema) {
        Map<String, String> info = address.forPsql();
        info.put("options", "-csearch_path=" + schema);
        if (embedded != null) {
            info.put("passfile", embedded.passwordFile().toString());
        }
        // Percent-encoded, no value can mean anything to a shell.
        return info.entrySet().stream()
                .map(part -> part.getKey() + "="
                        + URLEncoder.encode(part.getValue(), StandardCharsets.UTF_8)
                                .replace("+", "%20")
                                .replace("%2F", "/"))
                .collect(Collectors.joining("&", "psql \"postgresql://?", "\""));
    }

    synchronized void release(Schema schema) {
        open.remove(schema);
        if (!keep) {
            drop(schema.name());
        }
    }

    private void drop(String name) {
        try {
            asOwner("SET lock_timeout = '400ms'; DROP SCHEMA IF EXISTS " + name + " CASCADE");
            existing.remove(name);
        } catch (SQLException e) {
            // Somebody's psql has a transaction open in it, or the server is gone. Closing tries again.
            if (closed) {
                LOG.warn("the schema {} is still on {}: {}", name, address, Errors.words(e));
            }
        }
    }

    private void asOwner(String sql) throws SQLException {
        try (Connection connection =
                        (embedded == null ? address : embedded.admin()).connect(Schema.OBSERVER, "pg_catalog");
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** {@code doing} reads on into "PostgreSQL at host:port". */
    public ServerException trouble(String doing, SQLException cause) {
        String reason =
                cause.getCause() instanceof IOException network && !(network instanceof java.net.UnknownHostException)
                        ? requireNonNullElse(network.getMessage(), "the connection was closed")
                        : Errors.words(cause);
        return new ServerException(doing + " PostgreSQL at " + address + ": " + reason, cause);
    }

    @Override
    public void close() {
        if (embedded == null) {
            List.copyOf(open).forEach(Schema::close);
        }
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
            if (embedded != null) {
                embedded.stop();
            } else if (!keep) {
                List.copyOf(existing).forEach(this::drop);
            }
        }
    }
}
