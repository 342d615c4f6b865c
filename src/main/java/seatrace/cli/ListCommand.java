package seatrace.cli;

import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;
import seatrace.io.Words;
import seatrace.scenario.Lesson;
import seatrace.scenario.Library;
import seatrace.venue.Seat;
import seatrace.venue.Venues;

@Command(name = "list", description = "Lists the built-in lessons, scripts and venues.")
final class ListCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Override
    public void run() {
        PrintWriter out = spec.commandLine().getOut();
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
