package seatrace.app.talk;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import seatrace.app.play.LessonPlayer;
import seatrace.app.tools.CompareModel;
import seatrace.io.Words;
import seatrace.lab.Comparison;
import seatrace.scenario.Lesson;
import seatrace.scenario.Scenario;
import seatrace.scenario.Segment;
import seatrace.scenario.files.Library;
import seatrace.scenario.files.PartEntry;
import seatrace.scenario.files.PartKind;

/** What "Add to talk" offers, given what is on the screen. */
public final class Additions {
    /** {@code part} is given the talk's file. It is null if there is nothing to add, and then the label says why. */
    public record Addition(String label, @Nullable Function<Path, PartEntry> part) {}

    private final LessonPlayer player;
    private final TalkPlayer talks;
    private final CompareModel compare;

    public Additions(LessonPlayer player, TalkPlayer talks, CompareModel compare) {
        this.player = player;
        this.talks = talks;
        this.compare = compare;
    }

    public List<Addition> offered() {
        return Stream.concat(
                        ofLesson().stream(),
                        Stream.of(
                                new Addition("A plain slide", talk -> PartEntry.of(PartKind.SLIDE, "New slide")),
                                new Addition(
                                        "An invitation to the room",
                                        talk -> PartEntry.of(PartKind.INVITE, Segment.Invite.USUAL_TITLE))))
                .toList();
    }

    private List<Addition> ofLesson() {
        Lesson lesson = player.lesson();
        String file = player.lessonFile();
        if (talks.showsPage() || !player.showsLesson() || (file.isEmpty() && !Library.isBuiltIn(lesson.id()))) {
            return List.of(new Addition("To add a lesson, first open it from the top bar", null));
        }
        Function<Path, String> name = talk -> file.isEmpty() ? lesson.id() : nameFrom(talk, Path.of(file));
        Optional<Lesson.Variant> shown = player.variant().or(() -> variantOf(player.subject()));
        if (player.scenario().isRound()) {
            return ofRounds(name, shown);
        }
        List<Addition> offered = new ArrayList<>();
        if (shown.isEmpty()) {
            offered.add(new Addition("This race is changed, and a talk plays lessons as they are written", null));
        } else if (!shown.get().label().isEmpty()) {
            offered.add(new Addition(
                    "This variant: " + shown.get().label(),
                    talk -> PartEntry.of(PartKind.LESSON, name.apply(talk))
                            .with("variants", shown.get().id())));
        }
        offered.add(new Addition("The whole lesson", talk -> PartEntry.of(PartKind.LESSON, name.apply(talk))));
        shown.ifPresent(variant -> offered.add(new Addition(
                "The explorer's grid" + (variant.label().isEmpty() ? "" : ": " + variant.label()),
                talk -> PartEntry.of(PartKind.EXPLORE, name.apply(talk))
                        .with("variant", variant.label().isEmpty() ? "" : variant.id()))));
        offered.add(comparison(name));
        shown.flatMap(variant -> sides(name, variant)).ifPresent(offered::add);
        return offered;
    }

    private List<Addition> ofRounds(Function<Path, String> name, Optional<Lesson.Variant> shown) {
        String company = requireNonNull(player.scenario().crowd()).size() > 0 ? "mixed" : "alone";
        Function<Path, PartEntry> all =
                talk -> PartEntry.of(PartKind.LESSON, name.apply(talk)).with("room", company);
        return Stream.concat(
                        shown.filter(variant -> !variant.label().isEmpty()).stream()
                                .map(variant -> new Addition(
                                        "This round: " + variant.label(),
                                        all.andThen(part -> part.with("variants", variant.id())))),
                        Stream.of(new Addition("All of the lesson's rounds", all)))
                .toList();
    }

    /** The open variant and the first other that can stand beside it. The part's form offers the rest. */
    private Optional<Addition> sides(Function<Path, String> name, Lesson.Variant shown) {
        Lesson lesson = player.lesson();
        return lesson.variants().stream()
                .map(other -> lesson.variants().stream()
                        .filter(each -> each.equals(shown) || each.equals(other))
                        .toList())
                .filter(pair -> Segment.Sides.obstacle(lesson, pair).isEmpty())
                .findFirst()
                .map(pair -> new Addition(
                        "Side by side: " + pair.get(0).shownLabel() + " and "
                                + pair.get(1).shownLabel(),
                        talk -> PartEntry.of(PartKind.SIDE_BY_SIDE, name.apply(talk))
                                .with(
                                        "variants",
                                        pair.stream().map(Lesson.Variant::id).toList())));
    }

    /** Of what is ticked in the Compare tool. A talk's file can name variants and built-in scripts. */
    private Addition comparison(Function<Path, String> lesson) {
        List<Comparison.Entrant> entrants = compare.entrants();
        List<String> names = entrants.stream()
                .flatMap(entrant -> variantOf(entrant.scenario())
                        .map(Lesson.Variant::id)
                        .or(() -> Optional.of(entrant.label()).filter(Library.scriptNames()::contains))
                        .stream())
                .toList();
        if (names.size() < 2 || names.size() < entrants.size()) {
            return new Addition("For a comparison, choose two or more variants or scripts in Compare", null);
        }
        return new Addition(
                "A comparison: "
                        + Words.list(
                                entrants.stream().map(Comparison.Entrant::label).toList(), 3),
                talk -> PartEntry.of(PartKind.COMPARE)
                        .with(
                                "compare",
                                Stream.concat(Stream.of(lesson.apply(talk)), names.stream())
                                        .toList()));
    }

    private Optional<Lesson.Variant> variantOf(Scenario scenario) {
        return player.lesson().variants().stream()
                .filter(variant -> variant.scenario().equals(scenario))
                .findFirst();
    }

    /** A relative name, so that the folder can be moved to another machine. Another drive has none. */
    private static String nameFrom(Path talk, Path lesson) {
        Path folder = talk.toAbsolutePath().normalize().resolveSibling("");
        Path whole = lesson.toAbsolutePath().normalize();
        Path name = Objects.equals(folder.getRoot(), whole.getRoot()) ? folder.relativize(whole) : whole;
        return name.toString().replace(File.separatorChar, '/');
    }
}
