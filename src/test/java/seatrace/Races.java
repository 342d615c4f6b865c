package seatrace;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import seatrace.engine.postgres.Server;
import seatrace.race.Director;
import seatrace.race.Race;
import seatrace.scenario.LessonReader;
import seatrace.scenario.Library;
import seatrace.scenario.Scenario;
import seatrace.trace.Event;
import seatrace.trace.History;
import seatrace.trace.Moment;

/** One real server for all tests, and short ways to race on it. */
public final class Races {
    private static final Map<String, Director.Result> PLAYED = new ConcurrentHashMap<>();
    private static Server server;

    private Races() {}

    public static synchronized Server server() {
        if (server == null) {
            server = Server.embedded();
        }
        return server;
    }

    public static Scenario scenario(String yaml) {
        return LessonReader.read("test", yaml, "test.yaml", null).variant(null).scenario();
    }

    public static Director.Result run(String yaml) {
        return Director.run(server(), scenario(yaml));
    }

    /** A built-in variant, run once for however many tests look at it. */
    public static Director.Result lesson(String id, String variant) {
        return PLAYED.computeIfAbsent(
                id + "/" + variant,
                key -> Director.run(server(), Library.open(id).variant(variant).scenario()));
    }

    public static Moment now(Race race) {
        return new History(race.trace()).last();
    }

    /** Waits for the trace to show something, and returns the moment at which it did. */
    public static Moment until(Race race, Predicate<Moment> condition) {
        return await().atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofMillis(5))
                .until(() -> now(race), condition);
    }

    public static List<String> captions(Director.Result result) {
        History history = new History(result.trace());
        return history.beats().upTo(history.end()).stream()
                .map(Event.Beat::caption)
                .toList();
    }

    /** Connects the way a person would: with nothing but the copied psql command. */
    public static Connection psql(Race race) throws SQLException, IOException {
        Map<String, String> info = new HashMap<>();
        for (String pair : race.psqlCommand().replaceAll(".*\\?|\"", "").split("&", -1)) {
            String[] parts = pair.split("=", 2);
            info.put(parts[0], java.net.URLDecoder.decode(parts[1], StandardCharsets.UTF_8));
        }
        Properties login = new Properties();
        login.setProperty("user", info.get("user"));
        login.setProperty(
                "password",
                Files.readString(Path.of(info.get("passfile"))).strip().replaceAll(".*:", ""));
        login.setProperty("options", info.get("options"));
        login.setProperty("ApplicationName", "psql");
        return DriverManager.getConnection(
                "jdbc:postgresql://" + info.get("host") + ":" + info.get("port") + "/" + info.get("dbname"), login);
    }

    /** Each row as its columns joined by spaces; none for a statement without a result. */
    public static List<String> sql(Connection connection, String sql) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                ResultSet result = statement.getResultSet();
                while (result.next()) {
                    StringJoiner row = new StringJoiner(" ");
                    for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                        row.add(result.getString(i));
                    }
                    rows.add(row.toString());
                }
            }
        }
        return rows;
    }
}
