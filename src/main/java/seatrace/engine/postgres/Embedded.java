package seatrace.engine.postgres;

import static java.util.Objects.requireNonNullElse;

import io.zonky.test.db.postgres.embedded.DefaultPostgresBinaryResolver;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import io.zonky.test.db.postgres.embedded.PgBinaryResolver;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import seatrace.engine.Login;
import seatrace.engine.Schema;
import seatrace.engine.ServerFolder;
import seatrace.engine.Sql;

/** A private PostgreSQL on loopback, with random passwords. Each open race has a database and an ordinary role of the same name. */
final class Embedded {
    /** Holds pgrowlocks. It belongs to the superuser, so a script can neither drop it nor add to it. */
    private static final String TOOLS = "seatrace_tools";

    private final ServerFolder folder;
    private final EmbeddedPostgres process;
    private final String adminPassword;
    private final String rolePassword;

    private Embedded(ServerFolder folder, EmbeddedPostgres process, String adminPassword, String rolePassword) {
        this.folder = folder;
        this.process = process;
        this.adminPassword = adminPassword;
        this.rolePassword = rolePassword;
    }

    static Embedded start() throws IOException, SQLException {
        ServerFolder folder = new ServerFolder("postgres");
        try {
            String adminPassword = ServerFolder.password();
            Path initialPassword = folder.secret("initdb", adminPassword);
            Embedded started = new Embedded(
                    folder,
                    launch(builder(folder, adminPassword)
                            // These reach initdb as flags.
                            .setLocaleConfig("locale", "C")
                            .setLocaleConfig("auth", "scram-sha-256")
                            .setLocaleConfig("pwfile", initialPassword.toString())
                            // Random passwords of this length gain nothing from slow hashing.
                            .setLocaleConfig("set", "scram_iterations=16")),
                    adminPassword,
                    ServerFolder.password());
            Files.delete(initialPassword);
            try (Connection admin = started.admin().connect(Schema.OBSERVER, "public")) {
                Sql.execute(
                        admin,
                        "REVOKE ALL ON DATABASE postgres, template1 FROM PUBLIC; GRANT SET ON PARAMETER deadlock_timeout TO PUBLIC");
            }
            folder.secret("pgpass", "127.0.0.1:" + started.process.getPort() + ":*:*:" + started.rolePassword);
            return started;
        } catch (IOException | SQLException | RuntimeException e) {
            folder.close();
            throw e;
        }
    }

    /** A streaming standby, from a copy of this server's files. The embedded build has no pg_basebackup. */
    Embedded standby() throws IOException, SQLException {
        ServerFolder copy = new ServerFolder("standby");
        try (Connection admin = admin().connect(Schema.OBSERVER, "public")) {
            Path data = copy.resolve("data");
            // As safe from other users as the folder that it is in, which the server insists on.
            Files.move(Files.createTempDirectory(copy.resolve(""), "data"), data);
            Sql.execute(admin, "SELECT pg_backup_start('standby', true)");
            copyFiles(folder.resolve("data"), data);
            Files.writeString(
                    data.resolve("backup_label"),
                    Sql.column(admin, "SELECT labelfile FROM pg_backup_stop(false)")
                            .get(0));
            Files.createFile(data.resolve("standby.signal"));
            Files.writeString(
                    data.resolve("postgresql.auto.conf"),
                    "primary_conninfo = 'host=127.0.0.1 port=" + process.getPort() + " user=postgres password="
                            + adminPassword + "'\n");
            return new Embedded(copy, launch(builder(copy, adminPassword)), adminPassword, rolePassword);
        } catch (IOException | SQLException | RuntimeException e) {
            copy.close();
            throw e;
        }
    }

    /** Other races come and go meanwhile; the log, which the standby streams, makes up for what they change. */
    private static void copyFiles(Path from, Path to) throws IOException {
        for (File file : requireNonNullElse(from.toFile().listFiles(), new File[0])) {
            Path target = to.resolve(file.getName());
            if (file.isDirectory()) {
                Files.createDirectory(target);
                if (!file.getName().equals("pg_wal")) {
                    copyFiles(file.toPath(), target);
                }
            } else if (!file.getName().matches("postmaster\\..*|epg-lock")) {
                try {
                    Files.copy(file.toPath(), target);
                } catch (NoSuchFileException dropped) {
                    Files.deleteIfExists(target);
                }
            }
        }
    }

    private static EmbeddedPostgres.Builder builder(ServerFolder folder, String adminPassword) throws IOException {
        return EmbeddedPostgres.builder()
                .setPort(ServerFolder.freePort())
                .setPGStartupWait(Duration.ofSeconds(60))
                .setRegisterShutdownHook(false)
                .setDataDirectory(folder.resolve("data"))
                .setCleanDataDirectory(false)
                .setConnectConfig("password", adminPassword)
                .setServerConfig("listen_addresses", "127.0.0.1")
                .setServerConfig("unix_socket_directories", "")
                .setServerConfig("log_min_messages", "fatal")
                .setServerConfig("jit", "off")
                .setServerConfig("wal_keep_size", "64MB");
    }

    /** Cleaners delete files from caches, so the unpacked binaries are counted, and unpacked again if any is gone. */
    private static EmbeddedPostgres launch(EmbeddedPostgres.Builder builder) throws IOException {
        Path home = ServerFolder.home("postgres");
        // The library's default is one folder in /tmp, which belongs to whichever user came first.
        System.setProperty("ot.epg.working-dir", home.toString());
        // The library remembers for each resolver that it has unpacked, so it gets a new one.
        builder.setPgBinaryResolver(new PgBinaryResolver() {
            @Override
            public InputStream getPgBinary(String system, String hardware) throws IOException {
                return DefaultPostgresBinaryResolver.INSTANCE.getPgBinary(system, hardware);
            }
        });
        return unpacked(home).length > 0 && Stream.of(unpacked(home)).allMatch(Embedded::isWhole)
                ? builder.start()
                : unpackAndLaunch(builder, home);
    }

    private static synchronized EmbeddedPostgres unpackAndLaunch(EmbeddedPostgres.Builder builder, Path home)
            throws IOException {
        try (FileChannel turn =
                FileChannel.open(home.resolve("unpack.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            turn.lock();
            Stream.of(unpacked(home)).filter(binaries -> !isWhole(binaries)).forEach(FileUtils::deleteQuietly);
            EmbeddedPostgres started = builder.start();
            for (File binaries : unpacked(home)) {
                FileUtils.touch(countMarker(binaries));
            }
            return started;
        }
    }

    private static boolean isWhole(File unpacked) {
        try {
            return countMarker(unpacked).exists();
        } catch (UncheckedIOException e) {
            // Another launch is replacing it.
            return false;
        }
    }

    private static File[] unpacked(Path home) {
        return requireNonNullElse(
                home.toFile()
                        .listFiles(file -> file.isDirectory() && file.getName().startsWith("PG-")),
                new File[0]);
    }

    /** Beside the folder, as the library takes any newer file inside it for a reason to unpack again. */
    private static File countMarker(File unpacked) {
        return new File(
                unpacked + "." + FileUtils.listFiles(unpacked, null, true).size() + "-files");
    }

    /** Makes the database and the role {@code name}, which races then use one after another. */
    void createDatabase(String name) throws SQLException {
        try (Connection admin = admin().connect(Schema.OBSERVER, "pg_catalog")) {
            Sql.execute(admin, "CREATE DATABASE " + name);
            Sql.execute(admin, "CREATE ROLE " + name + " LOGIN; REVOKE ALL ON DATABASE " + name + " FROM PUBLIC");
        }
        asAdminIn(
                name,
                "DROP SCHEMA public; CREATE SCHEMA " + TOOLS + "; CREATE EXTENSION pgrowlocks SCHEMA " + TOOLS
                        + "; GRANT USAGE ON SCHEMA " + TOOLS + " TO PUBLIC");
    }

    /** Gives an empty database its {@code public}, and undoes what an earlier script did to the role's password and defaults. */
    void prepare(String name) throws SQLException {
        asAdminIn(
                name,
                String.join(
                        "; ",
                        "CREATE SCHEMA IF NOT EXISTS public AUTHORIZATION " + name,
                        "GRANT ALL ON DATABASE " + name + " TO " + name,
                        "ALTER ROLE " + name + " PASSWORD '" + rolePassword + "'",
                        "ALTER ROLE " + name + " RESET ALL",
                        "ALTER ROLE " + name + " IN DATABASE " + name + " RESET ALL"));
    }

    /** Drops all that a race made: its schemas, extensions and large objects. */
    void empty(String name) throws SQLException {
        asAdminIn(
                name,
                "SET lock_timeout = '400ms'; DROP OWNED BY " + name + " CASCADE; GRANT CONNECT ON DATABASE " + name
                        + " TO " + name);
    }

    private void asAdminIn(String database, String sql) throws SQLException {
        try (Connection admin = address(database, "postgres", adminPassword).connect(Schema.OBSERVER, "pg_catalog")) {
            Sql.execute(admin, sql);
        }
    }

    Address admin() {
        return address("postgres", "postgres", adminPassword);
    }

    /** The ordinary role {@code name}, in its database. */
    Address role(String name) {
        return address(name, name, rolePassword);
    }

    Login login(String name) {
        return new Login(process.getPort(), name, rolePassword);
    }

    /** Lets psql in without the password passing through the clipboard. */
    Path passwordFile() {
        return folder.resolve("pgpass");
    }

    void stop() {
        try (folder) {
            process.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Address address(String database, String user, String password) {
        Properties login = new Properties();
        login.setProperty("user", user);
        login.setProperty("password", password);
        login.setProperty("sslmode", "disable");
        return new Address("jdbc:postgresql://127.0.0.1:" + process.getPort() + "/" + database, login);
    }
}
