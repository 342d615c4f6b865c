package seatrace.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import seatrace.engine.launch.Servers;
import seatrace.io.BadInputException;
import seatrace.lab.Runs;
import seatrace.lab.Sweep;
import seatrace.report.Reports;
import seatrace.scenario.script.Durations;

@Command(
        name = "sweep",
        description = "The contention lab: measures one row as λt rises, beside what the models expect.")
final class SweepCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(
            names = "--lambda",
            paramLabel = "N",
            description = "the most arrivals a second; ${DEFAULT-VALUE} by default")
    private double perSecond = Sweep.Settings.USUAL.perSecond();

    @Option(names = "--window", paramLabel = "TIME", description = "t; ${DEFAULT-VALUE} by default")
    private String window = Durations.format(Sweep.Settings.USUAL.window());

    @Option(names = "--exponential", description = "a random window with that mean, and not a fixed one")
    private boolean exponential;

    @Mixin
    private final ReportOptions report = new ReportOptions();

    @Mixin
    private final ServerOptions serverOptions = new ServerOptions();

    @Override
    public Integer call() throws JsonProcessingException {
        PrintWriter err = spec.commandLine().getErr();
        report.check(List.of());
        Sweep.Settings settings = new Sweep.Settings(
                perSecond,
                Durations.parse(window).orElseThrow(() -> new BadInputException("--window must be " + Durations.HINT)),
                exponential);
        Sweep sweep;
        try (Servers server = serverOptions.start(err)) {
            sweep = Sweep.run(
                    new Runs(server),
                    settings,
                    soFar -> err.println("Point " + soFar.points().size() + " of " + Sweep.length()));
        }
        report.write(
                Reports.of(sweep, report.theme()),
                sweep.table(),
                sweep.stamp(),
                spec.commandLine().getOut());
        return Main.FINE;
    }
}
