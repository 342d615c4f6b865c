package seatrace.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;
import seatrace.engine.launch.Servers;
import seatrace.lab.IsolationTable;
import seatrace.lab.Runs;
import seatrace.report.IsolationReport;

@Command(name = "isolation", description = "Measures which isolation level stops which anomaly, on each engine.")
final class IsolationCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private final ReportOptions report = new ReportOptions();

    @Mixin
    private final ServerOptions serverOptions = new ServerOptions();

    @Override
    public Integer call() throws JsonProcessingException {
        report.check(List.of());
        IsolationTable table;
        try (Servers servers = serverOptions.start(spec.commandLine().getErr())) {
            table = IsolationTable.measure(new Runs(servers), serverOptions.engines(), soFar -> {});
        }
        report.write(
                IsolationReport.of(table, report.theme()),
                IsolationReport.text(table),
                table.stamp() + ". " + IsolationReport.note(table),
                spec.commandLine().getOut());
        return table.lacksAnEngine() ? Main.NO_SERVER : Main.FINE;
    }
}
