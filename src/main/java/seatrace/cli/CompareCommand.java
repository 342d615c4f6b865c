package seatrace.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import seatrace.engine.launch.Servers;
import seatrace.lab.Comparison;
import seatrace.lab.Measure;
import seatrace.lab.Runs;
import seatrace.report.Reports;
import seatrace.scenario.Engine;
import seatrace.scenario.files.Contenders;
import seatrace.trace.Spread;

@Command(
        name = "compare",
        description = "Runs one seeded crowd under several scripts or variants, and sets the figures side by side.")
final class CompareCommand implements Callable<Integer> {
    private static final List<String> USUAL =
            List.of("read-then-write", "row-lock", "version-check", "conditional-update");

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "[LESSON|FILE] VARIANT|SCRIPT",
            description = "a lesson alone compares its variants; scripts alone get 400 fans on the theatre")
    private List<String> names = List.of();

    @Option(names = "--repeat", paramLabel = "N", description = "runs of each; ${DEFAULT-VALUE} by default")
    private int repeat = 3;

    @Option(names = "--engines", description = "run each on PostgreSQL and on MySQL")
    private boolean bothEngines;

    @Mixin
    private final ReportOptions report = new ReportOptions();

    @Mixin
    private final ServerOptions serverOptions = new ServerOptions();

    @Override
    public Integer call() throws JsonProcessingException {
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        report.check(names);
        List<Comparison.Entrant> entrants = entrants().stream()
                .flatMap(entrant -> bothEngines ? Stream.of(Engine.values()).map(entrant::on) : Stream.of(entrant))
                .toList();
        Comparison.requireSensible(entrants, repeat);
        Comparison comparison;
        try (Servers server = serverOptions.start(err)) {
            comparison = Comparison.run(new Runs(server), entrants, repeat, err::println);
        }
        List<List<Object>> rows = new ArrayList<>();
        rows.add(
                Stream.<Object>concat(Stream.of(""), Stream.of(Measure.values()).map(Measure::heading))
                        .toList());
        comparison
                .results()
                .forEach(result -> rows.add(Stream.<Object>concat(
                                Stream.of(result.label()),
                                result.figures().values().stream().map(Spread::words))
                        .toList()));
        report.write(
                Reports.of(comparison, Reports.scoreboard(comparison, report.theme()), report.theme()),
                rows,
                comparison.stamp() + ". " + comparison.footnote(),
                out);
        return Main.FINE;
    }

    private List<Comparison.Entrant> entrants() {
        return Contenders.named(
                        names.isEmpty() ? USUAL : names,
                        name -> serverOptions.open(name, spec.commandLine().getErr()),
                        serverOptions.engine())
                .stream()
                .map(Comparison.Entrant::of)
                .toList();
    }
}
