package seatrace.scenario;

import java.util.List;
import java.util.stream.Stream;
import seatrace.io.Words;

/** A stretch of a talk that is shown in one way: a race, a slide of words, or a figure. */
public sealed interface Segment {
    String title();

    /** One variant of a lesson, step by step. */
    record Variant(Lesson lesson, Lesson.Variant variant) implements Segment {
        @Override
        public String title() {
            return lesson.title() + (variant.label().isEmpty() ? "" : " · " + variant.label());
        }
    }

    /** {@code text} is Markdown. */
    record PlainSlide(String title, String text) implements Segment {}

    /** The code from which the room joins. */
    record Invite(String title) implements Segment {
        public static final String USUAL_TITLE = "Join from your phone";
    }

    /** A figure that takes many races to make. */
    sealed interface Measured extends Segment {}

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
