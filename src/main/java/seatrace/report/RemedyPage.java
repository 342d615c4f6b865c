package seatrace.report;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import seatrace.draw.figures.Poster;
import seatrace.draw.figures.RemedyTable;
import seatrace.draw.figures.RunResult;
import seatrace.draw.paint.Theme;
import seatrace.export.Export;
import seatrace.export.Format;
import seatrace.export.Page;
import seatrace.export.Publication;
import seatrace.export.Section;
import seatrace.export.Size;
import seatrace.export.Still;
import seatrace.io.Words;
import seatrace.scenario.Crowd;
import seatrace.scenario.Cue;
import seatrace.scenario.Scenario;
import seatrace.scenario.Segment;
import seatrace.scenario.script.Script;
import seatrace.sql.Setup;

/** The page of remedies, with the figures of whichever races have been run. */
public final class RemedyPage {
    private RemedyPage() {}

    /** {@code results} are by {@link #keyOf}. */
    public static Poster of(Segment.Remedies page, Map<String, RunResult> results, Theme theme) {
        List<RemedyTable.Row> rows = page.rows().stream()
                .map(row -> new RemedyTable.Row(row.remedy(), row.when(), results.get(keyOf(row.race()))))
                .toList();
        List<String> engines = page.rows().stream()
                .filter(row -> results.containsKey(keyOf(row.race())))
                .map(row -> row.race().variant().scenario().database().engine().product())
                .distinct()
                .toList();
        String stamp = engines.isEmpty() ? "" : "MEASURED · one run of each · " + Words.list(engines);
        return new Poster(new RemedyTable(rows, theme), page.title(), stamp, theme);
    }

    /** It changes with the race's SQL, fans, order and main settings, so that old figures do not pass for a new race's. */
    public static String keyOf(Segment.Variant race) {
        Scenario scenario = race.variant().scenario();
        Scenario.Database database = scenario.database();
        List<Object> what = List.of(
                scenario.scripts().stream().map(Script::source).sorted().toList(),
                database.setup() == null
                        ? ""
                        : database.setup().parts().stream().map(Setup.Part::sql).toList(),
                scenario.fans().stream()
                        .map(fan -> fan.name() + fan.wants() + new TreeMap<>(fan.vars()))
                        .toList(),
                scenario.order().stream()
                        .map(Cue::stepper)
                        .filter(fan -> !fan.isEmpty())
                        .toList(),
                scenario.crowd() == null ? "" : habits(scenario.crowd()),
                new TreeMap<>(scenario.vars()),
                scenario.venue().name(),
                List.of(database.engine(), database.isolation(), database.pool(), database.retries()),
                String.valueOf(database.stock()));
        CRC32 mark = new CRC32();
        mark.update(what.toString().replace("\r", "").getBytes(StandardCharsets.UTF_8));
        return race.lesson().id() + " " + race.variant().id() + " "
                + HexFormat.of().toHexDigits((int) mark.getValue());
    }

    private static List<Object> habits(Crowd crowd) {
        Crowd.Behaviour behaviour = crowd.behaviour();
        return List.of(
                crowd.size(),
                crowd.over(),
                crowd.seatChoice(),
                crowd.seats(),
                crowd.seed(),
                behaviour.walkAway(),
                behaviour.pace(),
                behaviour.admit());
    }

    /** Writes the page by itself, as a picture or as a document of one page. */
    public static Export.Written write(Poster page, Path file) {
        if (!Format.of(file).isDocument()) {
            return new Still(page, Size.FULL_HD, false).to(file);
        }
        try (Publication publication =
                new Publication(file, page.title(), new Publication.Look(Size.FULL_HD, page.theme(), false))) {
            publication.addPage(new Section(page.title(), "", true, ""), new Page.Measured(page));
            return publication.finish();
        }
    }
}
