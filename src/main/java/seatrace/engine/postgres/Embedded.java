package seatrace.engine.postgres;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Properties;
import seatrace.io.Folders;

/** A private PostgreSQL on loopback, with random passwords and an ordinary role for everything that a script can reach. */
final class Embedded {
    static final String ROLE = "seatrace";

    private final EmbeddedPostgres process;
    private final Path secrets;
    private final String adminPassword = randomPassword();
    private final String rolePassword = randomPassword();

    Embedded() throws IOException, SQLException {
        // The library's default is one folder in /tmp, which belongs to whichever user came first.
        System.setProperty("ot.epg.working-dir", home().toString());
        secrets = Files.createTempDirectory("seatrace-");
        secrets.toFile().deleteOnExit();
        Path initialPassword = secret("initdb", adminPassword);
        process = EmbeddedPostgres.builder()
                .setPort(freePort())
                .setPGStartupWait(Duration.ofSeconds(60))
                .setRegisterShutdownHook(false)
                // These reach initdb as flags.
                .setLocaleConfig("locale", "C")
                .setLocaleConfig("auth", "scram-sha-256")
                .setLocaleConfig("pwfile", initialPassword.toString())
                // Random passwords of this length gain nothing from slow hashing.
                .setLocaleConfig("set", "scram_iterations=16")
                .setConnectConfig("password", adminPassword)
                .setServerConfig("listen_addresses", "127.0.0.1")
                .setServerConfig("unix_socket_directories", "")
                .setServerConfig("log_min_messages", "fatal")
                .setServerConfig("jit", "off")
                .start();
        Files.delete(initialPassword);
        try (Connection admin = admin().connect(Schema.OBSERVER, "public");
                Statement statement = admin.createStatement()) {
            statement.execute("CREATE EXTENSION pgrowlocks; CREATE ROLE " + ROLE + " LOGIN PASSWORD '" + rolePassword
                    + "';" + "GRANT SET ON PARAMETER deadlock_timeout TO " + ROLE);
        } catch (SQLException e) {
            stop();
            throw e;
        }
        secret("pgpass", "127.0.0.1:" + process.getPort() + ":*:" + ROLE + ":" + rolePassword);
    }

    /** Any role may change its own password and defaults; this SQL undoes what an earlier script did to them. */
    String mendRole() {
        return "ALTER ROLE " + ROLE + " PASSWORD '" + rolePassword + "'; ALTER ROLE " + ROLE + " RESET ALL; ALTER ROLE "
                + ROLE + " IN DATABASE postgres RESET ALL";
    }

    Address admin() {
        return address("postgres", adminPassword);
    }

    Address role() {
        return address(ROLE, rolePassword);
    }

    /** Lets psql in without the password passing through the clipboard. */
    Path passwordFile() {
        return secrets.resolve("pgpass");
    }

    void stop() {
        try {
            process.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Address address(String user, String password) {
        Properties login = new Properties();
        login.setProperty("user", user);
        login.setProperty("password", password);
        login.setProperty("sslmode", "disable");
        return new Address("jdbc:postgresql://127.0.0.1:" + process.getPort() + "/postgres", login);
    }

    private Path secret(String name, String text) throws IOException {
        // A temporary file is born readable by its owner alone, which psql insists on.
        Path file = Files.move(Files.createTempFile(secrets, name, ""), secrets.resolve(name));
        file.toFile().deleteOnExit();
        return Files.writeString(file, text + "\n");
    }

    private static Path home() throws IOException {
        Path cache = Folders.cache().resolve("postgres");
        if (cache.isAbsolute() && (cache.toFile().mkdirs() || Files.isWritable(cache))) {
            return cache;
        }
        return Files.createTempDirectory("seatrace-postgres-");
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static String randomPassword() {
        byte[] bytes = new byte[24];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
