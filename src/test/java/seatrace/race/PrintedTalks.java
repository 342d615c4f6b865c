package seatrace.race;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import seatrace.Races;
import seatrace.draw.paint.Theme;
import seatrace.draw.slide.Slide;
import seatrace.export.PrintedPage;
import seatrace.export.Publication;
import seatrace.export.Section;
import seatrace.lab.Runs;
import seatrace.report.TalkExport;
import seatrace.scenario.Segment;
import seatrace.scenario.Talk;
import seatrace.scenario.files.Library;

/** Exports talks part by part, so that a part which several have is raced once. */
final class PrintedTalks {
    private final Map<List<Segment>, List<PrintedPage>> printed = new HashMap<>();

    List<PrintedPage> pages(Talk.Part part, Path file) {
        return printed.computeIfAbsent(part.segments(), segments -> PrintedPage.print(file, pdf -> add(part, pdf)));
    }

    private static void add(Talk.Part part, Publication pdf) {
        if (part.segments().size() == 1
                && part.segments().get(0) instanceof Segment.Variant race
                && isCrowdAsWritten(race)) {
            // A crowd takes its real seconds, and the lessons' tests have raced this one.
            Slide slide = Slide.of(
                    Races.history(race.lesson().id(), race.variant().id()).last(), Theme.LIGHT, null);
            pdf.addRace(new Section(part.title(), "", true, ""), slide, (done, all) -> {});
        } else {
            new TalkExport(
                            new Talk(part.title(), List.of(part)),
                            new Runs(Races.server()),
                            moment -> Slide.of(moment, Theme.LIGHT, null))
                    .addTo(pdf, (segment, segments) -> {});
        }
    }

    private static boolean isCrowdAsWritten(Segment.Variant race) {
        return race.variant().scenario().crowd() != null
                && Library.open(race.lesson().id()).variants().contains(race.variant());
    }
}
