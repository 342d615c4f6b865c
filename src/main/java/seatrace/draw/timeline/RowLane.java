package seatrace.draw.timeline;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Glyphs;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
import seatrace.io.Words;
import seatrace.trace.Lock;
import seatrace.trace.LockTarget;
import seatrace.trace.Series;
import seatrace.trace.history.Moment;

/** One row along the timeline: its committed values, with a frame around the stretches in which it was locked. */
final class RowLane {
    private static final int MOST_LOCKS = 300;
    private static final double PADLOCK = 13;

    private record Locked(Box bar, List<Lock> locks) {}

    private RowLane() {}

    static void draw(PaneBrush brush, Ruler ruler, Box lane, LockTarget target) {
        Box band = Labels.band(lane);
        List<RowValues.Span> values = RowValues.of(brush.moment, ruler, target);
        List<Locked> locked = locked(brush.moment, ruler, band, target);
        Map<Box, RowValues.Span> bars = new LinkedHashMap<>();
        for (RowValues.Span value : values) {
            boolean current = value.end() == brush.moment.time();
            (current ? ruler.openBar(value.start(), value.end(), band) : ruler.bar(value.start(), value.end(), band))
                    .ifPresent(bar -> bars.put(bar, value));
        }
        bars.forEach((bar, value) -> brush.fill(bar, Spacing.RADIUS_HIGHLIGHT, ground(value.look())));
        for (Locked lock : locked) {
            Tone tone = brush.toneOf(lock.locks().get(0).holder());
            if (values.isEmpty()) {
                brush.tint(lock.bar(), Spacing.RADIUS_HIGHLIGHT, tone);
            }
            brush.frame(
                    lock.bar(),
                    Spacing.RADIUS_HIGHLIGHT,
                    tone,
                    lock.bar().width() > 20 ? 2.5 : 1.2,
                    lock.locks().get(0).inferred());
        }
        bars.forEach((bar, value) -> Labels.value(brush, parts(bar, locked), ink(value.look()), value.wordings()));
        locked.forEach(lock -> holders(brush, lock, bars));
    }

    /** A bar, cut where the frame of a lock crosses it. */
    private static List<Box> parts(Box bar, List<Locked> locked) {
        double[] edges = DoubleStream.concat(
                        DoubleStream.of(bar.x(), bar.right()),
                        locked.stream()
                                .flatMapToDouble(lock -> DoubleStream.of(
                                        lock.bar().x(), lock.bar().right()))
                                .filter(x -> x > bar.x() && x < bar.right()))
                .sorted()
                .toArray();
        return IntStream.range(1, edges.length)
                .mapToObj(i -> new Box(edges[i - 1], bar.y(), edges[i] - edges[i - 1], bar.height()))
                .toList();
    }

    private static List<Locked> locked(Moment moment, Ruler ruler, Box band, LockTarget target) {
        Series<List<Lock>> log = moment.history().locksOn(target);
        int first = Math.max(0, log.countAt(ruler.startTime()) - 1);
        int end = log.countAt(Math.min(moment.time(), ruler.endTime()));
        List<Locked> found = new ArrayList<>();
        for (int i = first; i < end; i += 1 + (end - first) / MOST_LOCKS) {
            List<Lock> locks = log.get(i);
            long until = log.end(i, moment.time());
            if (!locks.isEmpty()) {
                (until == moment.time() && !ruler.axis().inSeconds()
                                ? ruler.openBar(log.time(i), until, band)
                                : ruler.bar(log.time(i), until, band))
                        .ifPresent(bar -> found.add(new Locked(bar, locks)));
            }
        }
        return found;
    }

    /** A padlock and the holders' names, in the first place that the values have left free. */
    private static void holders(PaneBrush brush, Locked lock, Map<Box, RowValues.Span> bars) {
        List<String> names = lock.locks().stream().map(Lock::holder).distinct().toList();
        TextStyle style = TextStyle.BODY_BOLD;
        for (String text : List.of(Words.list(names, 3), names.size() > 1 ? "×" + names.size() : "", "")) {
            double width = PADLOCK + (text.isEmpty() ? 0 : 3 + brush.width(text, style));
            for (double x = lock.bar().x() + 5; x + width <= lock.bar().right() - 4; x += 4) {
                Box place = new Box(x, lock.bar().centreY() - 6, width, 12);
                Set<RowValues.Look> under = bars.entrySet().stream()
                        .filter(bar -> bar.getKey().overlaps(place))
                        .map(bar -> bar.getValue().look())
                        .collect(Collectors.toSet());
                if (under.size() <= 1 && brush.claim(place)) {
                    Tone tone = under.stream()
                            .filter(look -> look != RowValues.Look.PLAIN)
                            .map(RowLane::ink)
                            .findFirst()
                            .orElse(brush.toneOf(lock.locks().get(0).holder()));
                    Glyphs.padlock(brush, new Point(x + PADLOCK / 2, place.centreY() - 1), PADLOCK, tone);
                    brush.text(text, x + PADLOCK + 3, place.centreY(), style, tone);
                    return;
                }
            }
        }
    }

    private static Tone ground(RowValues.Look look) {
        return switch (look) {
            case PLAIN -> Tone.WASH;
            case HELD -> Tone.HELD;
            case SOLD -> Tone.SOLD;
            case WRONG -> Tone.DANGER;
        };
    }

    private static Tone ink(RowValues.Look look) {
        return switch (look) {
            case PLAIN -> Tone.INK;
            case HELD -> Tone.ON_HELD;
            case SOLD, WRONG -> Tone.ON_COLOUR;
        };
    }
}
