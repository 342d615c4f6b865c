package seatrace.export;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import seatrace.Races;
import seatrace.scenario.Lesson;
import seatrace.scenario.files.Library;
import seatrace.trace.history.History;

/** The checks of {@link LabelsTest}, on a live race of every lesson. */
class LessonLabelsTest {
    @ParameterizedTest
    @MethodSource("seatrace.race.LessonsTest#variants")
    void everyStepOfEveryLessonFitsASlideWithItsWholeCaptionAt24Pixels(String id, String variant) {
        LabelChecks.everyStepFitsASlide(Races.history(id, variant));
    }

    @Property(seed = "6", tries = 600)
    void anyMomentFitsAtAnySizeZoomAndSelection(@ForAll long seed) {
        Random random = new Random(seed);
        String id = random.nextBoolean()
                ? "on-sale"
                : Library.lessonIds().get(random.nextInt(Library.lessonIds().size()));
        List<Lesson.Variant> variants = Library.open(id).variants();
        History history =
                Races.history(id, variants.get(random.nextInt(variants.size())).id());
        LabelChecks.aRandomViewFits(history, random);
    }
}
