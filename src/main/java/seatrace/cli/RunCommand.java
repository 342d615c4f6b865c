package seatrace.cli;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import seatrace.engine.ServerException;
import seatrace.engine.launch.Servers;
import seatrace.io.Words;
import seatrace.race.Director;
import seatrace.race.Outcome;
import seatrace.race.Race;
import seatrace.race.story.StaleReport;
import seatrace.race.story.StepReport;
import seatrace.scenario.Scenario;
import seatrace.trace.Anomaly;
import seatrace.trace.Dependency;
import seatrace.trace.Event;
import seatrace.trace.Series;
import seatrace.trace.file.Recording;
import seatrace.trace.history.History;

@Command(name = "run", description = "Runs one race, with no display, and prints how it came out.")
final class RunCommand implements Callable<Integer> {
    private static final int MOST_LINES = 200;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "LESSON|FILE")
    private String source = "";

    @Option(names = "--variant", paramLabel = "NAME", description = "which variant; the first by default")
    private @Nullable String variant;

    @Option(names = "--record", paramLabel = "FILE", description = "save the race as a recording")
    private @Nullable Path recording;

    @Option(names = "--json", description = "print one JSON object")
    private boolean json;

    @Mixin
    private final ServerOptions serverOptions = new ServerOptions();

    private record Json(
            @JsonUnwrapped Outcome outcome,
            List<StepReport> steps,
            List<String> captions,
            List<StaleReport> stale,
            @Nullable String anomaly,
            String unchecked) {}

    @Override
    public Integer call() throws JsonProcessingException {
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        Outputs.requireSafe(recording, source, ".sql", ".yaml", ".yml", ".csv");
        Scenario scenario = ServerOptions.variant(serverOptions.open(source, err), variant, err);
        Director.Result result;
        try (Servers servers = serverOptions.start(err);
                Race race = Race.open(servers, scenario)) {
            try {
                result = new Director.Result(new Director(race).play(false), race.trace());
            } catch (ServerException lost) {
                if (recording != null) {
                    race.awaitLastAnswers();
                    Recording.write(race.trace(), recording);
                }
                throw lost;
            }
        }
        if (json) {
            out.println(json(result));
        } else {
            print(result, out);
        }
        if (recording != null) {
            Recording.write(result.trace(), recording);
        }
        List<String> misses = result.outcome().misses(scenario.judging().expect());
        misses.forEach(miss -> err.println("seatrace: " + miss));
        return misses.isEmpty() ? Main.FINE : Main.FAILED;
    }

    static String json(Director.Result result) throws JsonProcessingException {
        History history = new History(result.trace());
        List<String> captions = history.beats().upTo(history.end()).stream()
                .map(Event.Beat::caption)
                .toList();
        List<StepReport> steps = StepReport.all(history);
        Event.OrderFound order = StaleReport.lastOrder(result.trace());
        Anomaly anomaly = order.anomaly();
        return new ObjectMapper()
                .writeValueAsString(new Json(
                        result.outcome(),
                        steps,
                        captions,
                        StaleReport.all(result.trace(), steps),
                        anomaly == null ? null : anomaly.words(),
                        order.unchecked()));
    }

    static void print(Director.Result result, PrintWriter out) {
        History history = new History(result.trace());
        Outcome outcome = result.outcome();
        Series<Event.Beat> beats = history.beats();
        for (int i = 0; i < beats.size(); i++) {
            if (i < MOST_LINES || beats.get(i).kind() != Event.Beat.Kind.STEP) {
                out.println(
                        String.format(Locale.ROOT, "%3d  %s", i, beats.get(i).caption()));
            } else if (i == MOST_LINES) {
                out.println("     … (--json has every caption)");
            }
        }
        out.println();
        out.println(outcome.engine() + ", " + history.isolation() + ", schema " + outcome.schema());
        out.println(String.join(
                        ", ",
                        Words.count(outcome.fans(), "fan")
                                + (history.header().sellsTickets()
                                        ? ", " + Words.count(outcome.tickets(), "ticket") + ", "
                                                + Words.number(outcome.oversold()) + " oversold"
                                        : ""),
                        Words.count(outcome.retries(), "retry"),
                        Words.count(outcome.waits(), "wait"),
                        Words.count(outcome.deadlocks(), "deadlock"))
                + " in " + outcome.seconds() + " s");
        outcome.oversales().stream().limit(MOST_LINES).forEach(line -> out.println("oversold  " + line));
        history.last().overwrites().stream()
                .limit(MOST_LINES)
                .forEach(overwrite -> out.println("overwrite " + overwrite.words() + ", without a ticket for each"));
        StaleReport.all(result.trace(), StepReport.all(history)).stream()
                .limit(MOST_LINES)
                .forEach(stale -> out.println("stale     " + stale.words()));
        Event.OrderFound order = StaleReport.lastOrder(result.trace());
        Optional.ofNullable(order.anomaly())
                .ifPresent(anomaly -> out.println("anomaly   " + anomaly.words() + ": "
                        + order.cycle().stream().map(Dependency::words).collect(Collectors.joining("; "))));
        if (!order.unchecked().isEmpty()) {
            out.println("note      " + order.unchecked());
        }
        outcome.violations()
                .forEach((rule, count) -> out.println(
                        "rule      " + rule + ": " + (count == 0 ? "kept" : Words.count(count, "violation"))));
        history.last().mishaps().forEach(mishap -> out.println("mishap    " + mishap.words()));
        history.last()
                .hottest()
                .filter(row -> outcome.oversold() == 0)
                .ifPresent(row -> out.println("hottest   " + row.words() + " (λ " + Words.figure(row.perSecond())
                        + " a second, t " + Words.figure(row.windowMillis()) + " ms)"));
        outcome.values().forEach((name, value) -> out.println("value     " + name + ": " + value));
        outcome.effects().forEach((name, count) -> out.println("effect    " + name + ": " + count));
        outcome.errors().forEach((code, count) -> out.println("error     " + code + ": " + count));
        result.trace().from(0).stream()
                .flatMap(entry -> entry.event() instanceof Event.FanEnded ended
                                && !ended.detail().isEmpty()
                        ? Stream.of(ended.detail())
                        : Stream.empty())
                .distinct()
                .limit(10)
                .forEach(detail -> out.println("ended     " + detail));
    }
}
