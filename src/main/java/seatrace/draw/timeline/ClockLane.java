package seatrace.draw.timeline;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
import seatrace.trace.Series;
import seatrace.trace.history.History;
import seatrace.trace.history.Moment;

/** The scenario's time of day along an axis of steps, as a value like any row's. */
final class ClockLane {
    private ClockLane() {}

    static boolean isWanted(History history) {
        return history.header().clock().shown()
                && !history.axis().inSeconds()
                && !timeAt(history, history.start()).equals(timeAt(history, history.end()));
    }

    static void draw(PaneBrush brush, Ruler ruler, Box lane) {
        History history = brush.moment.history();
        long now = ruler.endTime();
        long from = Math.min(now, ruler.startTime());
        TreeSet<Long> times = new TreeSet<>(Set.of(now));
        for (Series<?> log : List.of(history.clockSettings(), history.beats())) {
            IntStream.range(log.countAt(from), log.countAt(now)).forEach(i -> times.add(log.time(i)));
        }
        Box band = Labels.band(lane);
        for (long at : times) {
            if (!timeAt(history, at).equals(timeAt(history, from))) {
                time(brush, ruler.bar(from, at, band), timeAt(history, from));
                from = at;
            }
        }
        time(brush, ruler.bar(from, brush.moment.time(), band), timeAt(history, from));
    }

    private static void time(PaneBrush brush, Optional<Box> bar, String time) {
        bar.ifPresent(box -> {
            brush.fill(box, Spacing.RADIUS_HIGHLIGHT, Tone.PANEL);
            brush.frame(box.inset(0.5), Spacing.RADIUS_HIGHLIGHT, Tone.LINE, 1, false);
            Labels.value(brush, List.of(box), Tone.INK, List.of(time));
        });
    }

    private static String timeAt(History history, long time) {
        Moment then = history.at(time);
        return then.timeOfDay(then.clock());
    }
}
