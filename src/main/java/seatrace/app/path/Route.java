package seatrace.app.path;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import seatrace.app.store.PathProgress;
import seatrace.scenario.Cue;
import seatrace.scenario.Scenario;
import seatrace.scenario.Segment;
import seatrace.scenario.Talk;

/** A path's segments under names that outlast an edit of its file, as their numbers would not. */
record Route(List<Segment> segments, List<String> names) {
    static Route of(Talk talk) {
        List<Segment> segments = talk.segments();
        Map<String, Integer> seen = new HashMap<>();
        List<String> names = new ArrayList<>();
        for (Segment segment : segments) {
            String name = segment instanceof Segment.Variant race
                    ? race.lesson().id() + " " + race.variant().id()
                    : segment.title();
            int nth = seen.merge(name, 1, Integer::sum);
            names.add(nth == 1 ? name : name + " #" + nth);
        }
        return new Route(segments, List.copyOf(names));
    }

    List<String> trailTo(int index) {
        return names.subList(0, index + 1);
    }

    int percentAt(int index) {
        return 100 * index / Math.max(1, names.size() - 1);
    }

    /** Where the trail ends or, if that segment is gone, after the latest of the trail that is still there. */
    int endOf(List<String> trail) {
        for (int i = trail.size() - 1; i >= 0; i--) {
            int found = names.indexOf(trail.get(i));
            if (found >= 0) {
                return i == trail.size() - 1 ? found : Math.min(found + 1, names.size() - 1);
            }
        }
        return 0;
    }

    /** The misses that the path still asks, in its order. */
    List<PathProgress.Miss> stillAsked(List<PathProgress.Miss> missed) {
        return missed.stream()
                .filter(miss -> names.contains(miss.segment())
                        && segments.get(names.indexOf(miss.segment())) instanceof Segment.Variant race
                        && questions(race.variant().scenario()).anyMatch(miss.question()::equals))
                .sorted(Comparator.comparingInt(miss -> names.indexOf(miss.segment())))
                .toList();
    }

    private static Stream<String> questions(Scenario scenario) {
        return Stream.concat(
                        Stream.of(new Cue.Ask(
                                scenario.story().question(), scenario.story().choices())),
                        scenario.order().stream()
                                .filter(Cue.Ask.class::isInstance)
                                .map(Cue.Ask.class::cast))
                .filter(ask -> !ask.choices().isEmpty())
                .map(Cue.Ask::question);
    }

    /** Whether wrong answers come back before this segment. */
    boolean isEnding(int index) {
        return index == segments.size() - 1 || segments.get(index) instanceof Segment.Remedies;
    }
}
