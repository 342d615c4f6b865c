package seatrace.app.play;

import seatrace.scenario.Lesson;
import seatrace.scenario.Scenario;

/** What the window has open. How far its race has got is a {@link Run.Phase}. */
public sealed interface Mode {
    Lesson lesson();

    /** The race that is showing. */
    Scenario scenario();

    /** The race that the next edit or search starts from. */
    Scenario subject();

    /** A variant of a lesson, as its author wrote it. */
    record AsWritten(Lesson lesson, Lesson.Variant variant) implements Mode {
        @Override
        public Scenario scenario() {
            return variant.scenario();
        }

        @Override
        public Scenario subject() {
            return variant.scenario();
        }
    }

    /** A lesson with the user's own settings, scripts or order. */
    record Changed(Lesson lesson, Scenario scenario, Scenario subject) implements Mode {}

    /** A recording from a file, which belongs to no lesson. It answers for the race that was open {@code before}. */
    record Recorded(Mode before) implements Mode {
        @Override
        public Lesson lesson() {
            return before.lesson();
        }

        @Override
        public Scenario scenario() {
            return before.scenario();
        }

        @Override
        public Scenario subject() {
            return before.subject();
        }
    }

    default Mode changedTo(Scenario changed) {
        return new Changed(lesson(), changed, changed);
    }

    /** Shows another race for a while, and leaves the subject as it is. */
    default Mode aside(Scenario shown) {
        return new Changed(lesson(), shown, subject());
    }

    default Mode recorded() {
        return this instanceof Recorded ? this : new Recorded(this);
    }

    /** The mode in which a race runs on the server again. */
    default Mode live() {
        return this instanceof Recorded recorded ? recorded.before() : this;
    }
}
