package seatrace.lab;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import seatrace.engine.launch.Servers;
import seatrace.io.BadInputException;
import seatrace.io.Programs;
import seatrace.io.Words;
import seatrace.lab.explore.Explorer;
import seatrace.race.Director;
import seatrace.race.TrialRunner;
import seatrace.scenario.Scenario;
import seatrace.scenario.files.Library;
import seatrace.trace.Spread;
import seatrace.venue.Seat;
import seatrace.venue.Venue;

/** Our transactions a second, with the trace on, against pgbench's on the same statements, schema and server. */
public final class Pgbench {
    private static final String WHAT = "throughput against pgbench";
    private static final int ROUNDS = 5;

    private Pgbench() {}

    public static Reading measure(Servers server) {
        Optional<Path> program = Programs.find(Programs.usualPath(), "pgbench");
        if (program.isEmpty()) {
            return Reading.skipped(WHAT, "pgbench is not on the PATH");
        }
        Scenario scenario =
                numbered(Library.fixture("bench").variant("throughput").scenario());
        int fans = requireNonNull(scenario.crowd()).size();
        // A first run, not measured, lets the JIT compile the busy path.
        Director.run(server, scenario);
        double[] ours = new double[ROUNDS];
        double[] theirs = new double[ROUNDS];
        for (int i = 0; i < ROUNDS; i++) {
            theirs[i] = pgbench(program.get(), server, scenario, fans);
            ours[i] = fans / Director.run(server, scenario).outcome().seconds();
        }
        Spread ratio = Spread.of(IntStream.range(0, ROUNDS).mapToDouble(i -> ours[i] / theirs[i]));
        return Reading.atLeast(
                WHAT,
                ratio.median(),
                0.65,
                "",
                ratio.range() + "; "
                        + Words.figure(Spread.of(DoubleStream.of(ours)).median()) + " against "
                        + Words.figure(Spread.of(DoubleStream.of(theirs)).median()) + " a second");
    }

    /** pgbench can draw only numbers, so the seats get numbers for names. */
    private static Scenario numbered(Scenario base) {
        List<Seat> seats = base.venue().seats();
        Venue venue = new Venue(
                "numbered",
                IntStream.range(0, seats.size())
                        .mapToObj(i -> Seat.at(
                                Integer.toString(i + 1),
                                seats.get(i).row(),
                                seats.get(i).x(),
                                seats.get(i).y()))
                        .toList(),
                List.of());
        return base.in(venue);
    }

    private static double pgbench(Path program, Servers server, Scenario scenario, int transactions) {
        int clients = scenario.database().pool();
        String script = "\\set seat random(1, " + scenario.venue().seats().size() + ")\n\\set fan random(1, 100000)\n"
                + scenario.leadScript().source();
        try (TrialRunner unwatched = new TrialRunner(
                server,
                scenario.withFans(Explorer.explorable(scenario).fans(), List.of())
                        .withCrowd(null))) {
            String uri = unwatched.begin().clientCommand().replaceAll("^psql \"|\"$", "");
            String said = Programs.run(
                    List.of(
                            program.toString(),
                            "-n",
                            "-M",
                            "prepared",
                            "-c",
                            Integer.toString(clients),
                            "-j",
                            "2",
                            "-t",
                            Integer.toString(transactions / clients),
                            "-f",
                            "-",
                            uri),
                    script);
            return Pattern.compile("tps = ([\\d.]+)")
                    .matcher(said)
                    .results()
                    .mapToDouble(found -> Double.parseDouble(found.group(1)))
                    .findFirst()
                    .orElseThrow(() -> new BadInputException("pgbench failed: " + said.strip()));
        }
    }
}
