package seatrace.engine.postgres;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import org.postgresql.Driver;
import seatrace.engine.Schema;
import seatrace.io.BadInputException;

/** How to reach a server. The URL and the properties may hold a password, so only {@link #toString()} is ever shown. */
final class Address {
    private final String url;
    private final Properties login;
    private final Properties parts;

    Address(String url, Properties login) {
        this.url = url;
        this.login = login;
        // The driver logs a URL that it cannot parse, password and all.
        DriverLog.silence();
        Properties parsed = Driver.parseURL(url, login);
        // The driver would take user:password@host for a host's name, and go looking for it.
        if (parsed == null || parsed.getProperty("PGHOST", "").contains("@")) {
            throw new BadInputException("--db takes a URL like jdbc:postgresql://localhost:5432/mydb?user=me");
        }
        parts = parsed;
    }

    /** {@code program} is how the session shows in the server's views; {@code schema} is all that it sees unqualified. */
    Connection connect(String program, String schema) throws SQLException {
        Properties properties = new Properties();
        properties.putAll(login);
        properties.setProperty("currentSchema", schema);
        properties.setProperty("ApplicationName", program);
        properties.setProperty("connectTimeout", "5");
        properties.setProperty("loginTimeout", "10");
        properties.setProperty("assumeMinServerVersion", "14");
        if (program.equals(Schema.FAN)) {
            properties.setProperty("socketFactory", BlockingSockets.class.getName());
        }
        // The driver keeps a whole result in memory, and a script can ask for any amount.
        properties.setProperty("maxResultBuffer", program.equals(Schema.FAN) ? "16M" : "256M");
        // These two are ours to set, and the URL would win over the properties.
        String plain = url.replaceAll("(?<=[?&])(currentSchema|ApplicationName)=[^&]*&?", "");
        return requireNonNull(new Driver().connect(plain, properties));
    }

    /** What psql calls a connection string, with no password. */
    Map<String, String> forPsql() {
        Map<String, String> info = new LinkedHashMap<>();
        Map<String, String> names = new TreeMap<>(
                Map.of("host", "PGHOST", "port", "PGPORT", "dbname", "PGDBNAME", "user", "user", "sslmode", "sslmode"));
        names.forEach((ours, drivers) ->
                Optional.ofNullable(parts.getProperty(drivers)).ifPresent(value -> info.put(ours, value)));
        return info;
    }

    @Override
    public String toString() {
        return parts.getProperty("PGHOST") + ":" + parts.getProperty("PGPORT");
    }

    /** Holds the logger, which would otherwise be collected along with its level. */
    private static final class DriverLog {
        private static final java.util.logging.Logger LOG = java.util.logging.Logger.getLogger("org.postgresql");

        static void silence() {
            LOG.setLevel(java.util.logging.Level.OFF);
        }
    }
}
