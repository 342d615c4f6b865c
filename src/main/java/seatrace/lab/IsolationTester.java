package seatrace.lab;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import seatrace.engine.launch.Servers;
import seatrace.io.BadInputException;
import seatrace.io.Programs;
import seatrace.io.WholeFile;
import seatrace.io.Words;
import seatrace.race.TrialRunner;
import seatrace.scenario.FanPlan;
import seatrace.scenario.Scenario;
import seatrace.scenario.files.Library;
import seatrace.scenario.files.ScenarioWriter;
import seatrace.scenario.script.Script;
import seatrace.trace.Spread;

/** The explorer against PostgreSQL's own isolationtester: the same orders of the same steps, on one server, as whole processes. */
public final class IsolationTester {
    private static final String WHAT = "exploring two fans of five steps, against isolationtester's time";
    private static final int ROUNDS = 5;
    private static final String TABLES = """
            CREATE TABLE seats (id text PRIMARY KEY, state text NOT NULL DEFAULT 'free' CHECK (state IN ('free', 'held', 'sold')),
              fan text, held_until timestamptz, version integer NOT NULL DEFAULT 0, fence bigint NOT NULL DEFAULT 0);
            CREATE TABLE events (id integer PRIMARY KEY, seats_left integer NOT NULL, version integer NOT NULL DEFAULT 0);
            CREATE TABLE tickets (id bigserial PRIMARY KEY, seat text, fan text);
            INSERT INTO seats (id) VALUES ('12A'), ('12B'), ('12C'), ('12D'), ('12E'), ('12F');
            INSERT INTO events VALUES (1, 6);
            """;

    private IsolationTester() {}

    /** {@code seatrace} is the command that starts this program again. */
    public static Reading measure(Servers servers, List<String> seatrace) {
        Optional<Path> program = find();
        if (program.isEmpty()) {
            return Reading.skipped(WHAT, "isolationtester is not on the PATH or in Debian's PostgreSQL packages");
        }
        Scenario scenario = Library.fixture("bench").variant("five-steps").scenario();
        Path file;
        try {
            file = Files.createTempFile("seatrace-bench", ".yaml");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // An empty race lends both sides its database.
        try (TrialRunner host = new TrialRunner(
                servers, Library.fixture("bench").variant("empty").scenario())) {
            WholeFile.writeText(file, ScenarioWriter.yaml(scenario, Map.of()));
            String uri = host.begin().clientCommand().replaceAll("^psql \"|\"$", "");
            double[] ours = new double[ROUNDS];
            double[] theirs = new double[ROUNDS];
            for (int i = 0; i < ROUNDS; i++) {
                theirs[i] = seconds(
                        List.of(program.get().toString(), uri),
                        spec(scenario),
                        said -> said.lines()
                                                .filter(line -> line.startsWith("starting permutation"))
                                                .count()
                                        == 252
                                && !said.contains("ERROR"));
                ours[i] = seconds(
                        explore(seatrace, uri, file),
                        "",
                        said -> said.contains("\"orders\":252,\"failing\":0,\"complete\":true"));
            }
            Spread ratio = Spread.of(IntStream.range(0, ROUNDS).mapToDouble(i -> ours[i] / theirs[i]));
            return Reading.atMost(
                    WHAT,
                    ratio.median(),
                    1,
                    "",
                    ratio.range() + "; "
                            + Words.figure(Spread.of(DoubleStream.of(ours)).median()) + " s against "
                            + Words.figure(Spread.of(DoubleStream.of(theirs)).median()));
        } finally {
            file.toFile().delete();
        }
    }

    private static Optional<Path> find() {
        String debian = Stream.ofNullable(new File("/usr/lib/postgresql").listFiles())
                .flatMap(Stream::of)
                .map(version -> File.pathSeparator + version + "/lib/pgxs/src/test/isolation")
                .collect(Collectors.joining());
        return Programs.find(Programs.usualPath() + debian, "isolationtester");
    }

    /** With no permutation listed, it runs them all. */
    private static String spec(Scenario scenario) {
        StringBuilder spec =
                new StringBuilder("setup {\n" + TABLES + "}\nteardown { DROP TABLE seats, events, tickets; }\n");
        for (FanPlan fan : scenario.fans()) {
            spec.append("session \"" + fan.name() + "\"\n");
            List<Script.Line> lines = fan.script().lines();
            for (int i = 0; i < lines.size(); i++) {
                spec.append("step \"" + fan.name() + i + "\" { "
                        + lines.get(i)
                                .text()
                                .replace(":seat", "'" + fan.wants().get(0) + "'")
                                .replace(":fan", "'" + fan.name() + "'")
                        + "; }\n");
            }
        }
        return spec.toString();
    }

    private static List<String> explore(List<String> seatrace, String uri, Path file) {
        Map<String, String> parts = Stream.of(
                        uri.substring(uri.indexOf('?') + 1).split("&", -1))
                .map(part -> part.split("=", 2))
                .collect(Collectors.toMap(part -> part[0], part -> URLDecoder.decode(part[1], StandardCharsets.UTF_8)));
        List<String> command = new ArrayList<>(seatrace);
        command.add(1, "-Dorg.postgresql.pgpassfile=" + parts.get("passfile"));
        command.addAll(List.of(
                "explore",
                file.toString(),
                "--json",
                "--db",
                "jdbc:postgresql://" + parts.get("host") + ":" + parts.get("port") + "/" + parts.get("dbname")
                        + "?user=" + parts.get("user")));
        return command;
    }

    private static double seconds(List<String> command, String input, Predicate<String> succeeded) {
        long start = System.nanoTime();
        String said = Programs.run(command, input);
        double seconds = (System.nanoTime() - start) / 1e9;
        if (!succeeded.test(said)) {
            throw new BadInputException(command.get(0) + " did not run every order: " + Words.cut(said.strip(), 300));
        }
        return seconds;
    }
}
