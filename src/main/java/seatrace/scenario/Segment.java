package seatrace.scenario;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import seatrace.io.BadInputException;
import seatrace.io.Photo;
import seatrace.io.SourceLine;
import seatrace.io.Words;
import seatrace.trace.file.Recording;
import seatrace.trace.history.History;

/** A stretch of a talk that is shown in one way: a race, a slide of words, or a figure. */
public sealed interface Segment {
    String title();

    /** The variants that it plays as their lesson has them. */
    default List<Variant> races() {
        return List.of();
    }

    default List<Photo.Use> photos() {
        return List.of();
    }

    /** One variant of a lesson, step by step. */
    record Variant(Lesson lesson, Lesson.Variant variant) implements Segment {
        @Override
        public String title() {
            return lesson.title() + (variant.label().isEmpty() ? "" : " · " + variant.label());
        }

        @Override
        public List<Variant> races() {
            return List.of(this);
        }
    }

    /** {@code text} is Markdown, and {@code photos} are the pictures that it names. */
    record PlainSlide(String title, String text, List<Photo.Use> photos) implements Segment {
        public PlainSlide(String title, String text) {
            this(title, text, List.of());
        }
    }

    /**
     * A race exactly as it was. Its file is read only when it is needed.
     *
     * @param saved when the file was written, so that another race under the same name is another segment
     * @param place the talk's line that names it
     * @param intro the speaker's own first caption, or null; likewise {@code closing}
     */
    record Replay(
            String title,
            Path file,
            long saved,
            SourceLine place,
            @Nullable String intro,
            @Nullable String closing) implements Segment {
        /** Not for the UI thread. */
        public Recording.Opened read() {
            try {
                Recording.Opened opened = Recording.read(file);
                return new Recording.Opened(
                        intro == null && closing == null
                                ? opened.history()
                                : new History(opened.history().trace().reworded(intro, closing)),
                        opened.partial().isEmpty() ? "" : place + ": " + opened.partial());
            } catch (BadInputException e) {
                throw place.error(String.valueOf(e.getMessage()));
            }
        }
    }

    /** The code from which the room joins. */
    record Invite(String title) implements Segment {
        public static final String USUAL_TITLE = "Join from your phone";
    }

    /** Which remedy to choose when, with the figures of races that came earlier in the talk. */
    record Remedies(String title, List<Row> rows) implements Segment {
        public record Row(String remedy, String when, Variant race) {}
    }

    /** One whose races have run before it is shown. */
    sealed interface Prepared extends Segment {}

    /** Variants of a lesson under one cursor. The title is the slide's headline. */
    record Sides(String title, Lesson lesson, List<Lesson.Variant> variants) implements Prepared {
        public static final int MOST = 4;

        /** Why these cannot stand side by side, if they cannot. */
        public static Optional<String> obstacle(Lesson lesson, List<Lesson.Variant> variants) {
            if (lesson.challenge() != null) {
                return Optional.of(
                        lesson.id() + " is a challenge, which the learner plays, so it cannot run side by side");
            }
            if (variants.size() < 2 || variants.size() > MOST) {
                return Optional.of("side by side takes 2 to " + MOST + " variants, and this has " + variants.size()
                        + "; " + lesson.id() + " has "
                        + (lesson.variants().size() == 1
                                ? "no others"
                                : Words.list(lesson.variants().stream()
                                        .map(Lesson.Variant::id)
                                        .toList())));
            }
            List<String> crowds = variants.stream()
                    .filter(variant -> variant.scenario().crowd() != null)
                    .map(Lesson.Variant::id)
                    .toList();
            return crowds.isEmpty() || crowds.size() == variants.size()
                    ? Optional.empty()
                    : Optional.of(
                            "one cursor cannot follow a crowd in seconds and named fans in steps, and there is a crowd only in "
                                    + Words.list(crowds));
        }

        @Override
        public List<Variant> races() {
            return variants.stream()
                    .map(variant -> new Variant(lesson, variant))
                    .toList();
        }
    }

    /** A figure that takes many races to make. */
    sealed interface Measured extends Prepared {}

    /** The explorer's grid. */
    record Orders(Scenario scenario) implements Measured {
        @Override
        public String title() {
            String variant = scenario.story().variant();
            return "Every order: " + (variant.isEmpty() ? scenario.story().title() : variant);
        }
    }

    /** The figures of several variants, side by side. */
    record Compared(List<Lesson.Variant> variants) implements Measured {
        @Override
        public String title() {
            return "Compared: "
                    + Words.list(
                            variants.stream().map(Lesson.Variant::shownLabel).toList());
        }
    }

    /** The measurement that a lesson opens on. */
    record Lab(String title, Lesson.Lab kind) implements Measured {}

    static List<Segment> of(Lesson lesson) {
        return Stream.<Segment>concat(
                        lesson.lab() == Lesson.Lab.NONE
                                ? Stream.empty()
                                : Stream.of(new Lab(lesson.title(), lesson.lab())),
                        lesson.variants().stream().map(variant -> new Variant(lesson, variant)))
                .toList();
    }
}
