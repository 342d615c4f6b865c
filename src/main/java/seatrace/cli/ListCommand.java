package seatrace.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import seatrace.io.Words;
import seatrace.scenario.Engine;
import seatrace.scenario.Lesson;
import seatrace.scenario.files.Library;
import seatrace.scenario.files.Talks;
import seatrace.venue.Seat;
import seatrace.venue.Venue;
import seatrace.venue.Venues;

@Command(name = "list", description = "Lists the built-in lessons, talks, paths, scripts and venues.")
final class ListCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(arity = "0..1", paramLabel = "PLAN", description = "a seat plan, to list its seats as they were read")
    private @Nullable Path plan;

    @Override
    public void run() {
        PrintWriter out = spec.commandLine().getOut();
        if (plan != null) {
            Venue venue = Venues.open(plan);
            venue.notes().forEach(spec.commandLine().getErr()::println);
            Words.columns(
                            venue.seats().stream()
                                    .map(seat -> List.of(
                                            seat.id(),
                                            Double.toString(seat.x()),
                                            Double.toString(seat.y()),
                                            seat.category(),
                                            seat.price() == null
                                                    ? ""
                                                    : seat.price().toPlainString()))
                                    .toList(),
                            "  ")
                    .forEach(out::println);
            return;
        }
        for (Library.Chapter chapter : Library.chapters()) {
            out.println("Lessons: " + chapter.title());
            for (String id : chapter.lessons()) {
                Lesson lesson = Library.open(id);
                row(out, id, lesson.title());
                if (lesson.variants().size() > 1) {
                    row(
                            out,
                            "",
                            "variants: "
                                    + String.join(
                                            ", ",
                                            lesson.variants().stream()
                                                    .map(Lesson.Variant::id)
                                                    .toList()));
                }
            }
        }
        out.println("Talks");
        Talks.FOR_SPEAKERS.forEach(
                id -> row(out, id, Talks.open(id, Engine.POSTGRES).title()));
        out.println("Paths");
        Talks.PATHS.forEach(id -> row(out, id, Talks.open(id, Engine.POSTGRES).title()));
        out.println("Scripts");
        for (String name : Library.scriptNames()) {
            row(
                    out,
                    name,
                    Library.script(name).source().lines().findFirst().orElse("").replaceFirst("^-- ", ""));
        }
        out.println("Venues");
        for (String name : Venues.NAMES) {
            List<Seat> seats = Venues.named(name).seats();
            row(
                    out,
                    name,
                    Words.count(seats.size(), "seat") + ", " + seats.get(0).id() + " to "
                            + seats.get(seats.size() - 1).id());
        }
    }

    private static void row(PrintWriter out, String name, String about) {
        out.printf("  %-20s %s%n", name, about);
    }
}
