package seatrace.app.talk;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import seatrace.app.LiveModel;
import seatrace.app.Model;
import seatrace.app.play.Playhead;
import seatrace.app.play.Run;
import seatrace.draw.paint.Theme;
import seatrace.scenario.Segment;
import seatrace.scenario.files.Library;

/** A speaker who has only the two buttons of a clicker, and presses on through every wait. */
@Timeout(900)
class TalkWalkTest {
    @TempDir
    Path home;

    private record Place(int segment, int step) {}

    private static Place place(Model model) {
        return new Place(
                model.talks.position(),
                model.talks.showsPage() ? 0 : model.player.moment().step());
    }

    /** Returns each place that it rested on, once. */
    private static List<Place> walk(LiveModel app, Runnable press, BooleanSupplier arrived)
            throws InterruptedException {
        Model model = app.model;
        List<Place> seen = new ArrayList<>();
        app.until(() -> {
            Run run = model.player.run();
            boolean moving = run.phase() == Run.Phase.PREPARING || run.playhead.motion() == Playhead.Motion.TO_THE_END;
            if (!moving && (seen.isEmpty() || !seen.get(seen.size() - 1).equals(place(model)))) {
                seen.add(place(model));
            }
            assertThat(model.viewState.toolFillsWindow()).isFalse();
            model.talks
                    .page(Theme.LIGHT)
                    .ifPresent(page -> assertThat(page.words()).doesNotContain("could not be measured"));
            if (!moving && arrived.getAsBoolean()) {
                return true;
            }
            press.run();
            return false;
        });
        return seen;
    }

    private static void walksToTheEndAndBack(LiveModel app) throws InterruptedException {
        Model model = app.model;
        List<Segment> segments = model.talks.followed().segments();
        List<Place> forwards = walk(
                app,
                model.navigation::forward,
                () -> model.talks.beside(1).isEmpty()
                        && (model.talks.showsPage() || (model.transport.isAtEnd() && !model.clicker.stepsByHand())));
        List<Place> backwards =
                walk(app, model.navigation::back, () -> place(model).equals(new Place(0, 0)));

        for (int i = 0; i < segments.size(); i++) {
            List<Integer> there = steps(forwards, i);
            List<Integer> back = steps(backwards, i);
            Collections.reverse(back);
            List<Integer> all =
                    IntStream.range(0, Math.max(1, back.size())).boxed().toList();
            assertThat(back).as("back through %s", segments.get(i).title()).isEqualTo(all);
            if (segments.get(i) instanceof Segment.Variant race && race.lesson().challenge() != null) {
                // A fan who is stepped by hand can make two steps between frames.
                assertThat(there).as(race.title()).isSorted().startsWith(0).endsWith(all.size() - 1);
            } else {
                assertThat(there).as("on through %s", segments.get(i).title()).isEqualTo(all);
            }
            assertThat(all.size() > 2).isEqualTo(segments.get(i) instanceof Segment.Variant);
        }
        assertThat(forwards).map(Place::segment).isSorted();
    }

    private static List<Integer> steps(List<Place> places, int segment) {
        return places.stream()
                .filter(place -> place.segment() == segment)
                .map(Place::step)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** The shortest talk is walked in the window, by {@code PresentingTest}. */
    @ParameterizedTest
    @ValueSource(strings = {"forty-minutes", "ninety-minutes"})
    void aShippedTalkShowsEveryStepInOrderBothWays(String id) throws InterruptedException {
        try (LiveModel app = new LiveModel(home)) {
            app.model.launch(id);
            app.until(app.model.talks::isOnTalk);
            assertThat(app.model.viewState.isPresenting()).isTrue();
            walksToTheEndAndBack(app);
        }
    }

    @Test
    void soDoesTheWholeCatalogue() throws InterruptedException {
        try (LiveModel app = new LiveModel(home)) {
            app.model.launch(null);
            app.model.viewState.startPresenting();
            app.until(() -> app.model.talks.followed().parts().size()
                    == Library.lessonIds().size());
            walksToTheEndAndBack(app);
        }
    }
}
