package seatrace.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import seatrace.draw.paint.Theme;
import seatrace.export.Report;
import seatrace.io.Words;

/** Where the results of many races go. */
final class ReportOptions {
    @Spec
    private CommandSpec spec;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "also write a .png, .svg or .csv; may be given more than once")
    private List<Path> files = List.of();

    @Option(names = "--theme", paramLabel = "THEME", description = "light (the default) or dark")
    private Theme theme = Theme.LIGHT;

    @Option(names = "--json", description = "print one JSON object")
    private boolean json;

    Theme theme() {
        return theme;
    }

    void check(List<String> sources) {
        files.forEach(Report::requireKnown);
        sources.forEach(source -> files.forEach(file -> Outputs.requireSafe(file, source)));
    }

    /** {@code shown} is the table for people; JSON gets the report's own. */
    void write(Report report, List<List<Object>> shown, String note, PrintWriter out) throws JsonProcessingException {
        if (json) {
            List<Object> keys = report.table().get(0);
            List<Map<Object, @Nullable Object>> rows = new ArrayList<>();
            for (List<Object> values : report.table().subList(1, report.table().size())) {
                Map<Object, @Nullable Object> row = new LinkedHashMap<>();
                IntStream.range(0, keys.size())
                        .forEach(i -> row.put(
                                keys.get(i),
                                values.get(i) instanceof Double number && !Double.isFinite(number)
                                        ? null
                                        : values.get(i)));
                rows.add(row);
            }
            out.println(new ObjectMapper().writeValueAsString(new TreeMap<>(Map.of("results", rows, "note", note))));
        } else {
            Words.columns(
                            shown.stream()
                                    .map(row -> row.stream()
                                            .map(cell -> cell instanceof Double number
                                                    ? Words.figure(number)
                                                    : cell.toString())
                                            .toList())
                                    .toList(),
                            "  ")
                    .forEach(out::println);
            out.println(note);
        }
        files.stream()
                .map(file -> report.to(file).warning())
                .filter(warning -> !warning.isEmpty())
                .distinct()
                .forEach(warning -> spec.commandLine().getErr().println("seatrace: " + warning));
    }
}
