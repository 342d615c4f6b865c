package seatrace.draw.timeline;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Glyphs;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
import seatrace.draw.seats.RedisView;
import seatrace.io.Words;
import seatrace.trace.Key;
import seatrace.trace.Lock;
import seatrace.trace.LockTarget;
import seatrace.trace.SeatRow;
import seatrace.trace.Series;
import seatrace.trace.history.History;
import seatrace.trace.history.SeatLog;

/** One row along the timeline: its locks, holds and expiries, under a mark for each version. */
final class RowLane {
    private static final int MAX_MARKS = 300;

    private final TreeMap<Double, String> labels = new TreeMap<>();
    private final PaneBrush brush;
    private final Ruler ruler;
    private final long now;
    private final double barTop;
    private final double barHeight;

    private RowLane(PaneBrush brush, Ruler ruler, Box lane) {
        this.brush = brush;
        this.ruler = ruler;
        now = brush.moment.time();
        barHeight = Math.min(22, lane.height() - 13);
        barTop = lane.centreY() - barHeight / 2 + 5;
    }

    static void draw(PaneBrush brush, Ruler ruler, Box lane, LockTarget target) {
        RowLane row = new RowLane(brush, ruler, lane);
        History history = brush.moment.history();
        String seat = history.header().seatOf(target).orElse("");
        SeatLog log = history.seat(seat);
        Series<List<Lock>> locks = history.locksOn(target);
        row.eachVisible(log.changes(), i -> row.state(log, i, seat, locks));
        row.eachVisible(locks, i -> row.lock(locks, i));
        if (target instanceof LockTarget.RedisKey key) {
            Series<Optional<Key>> values = history.others().key(key.name());
            row.eachVisible(values, i -> row.key(values, i));
        }

        if (history.venue().has(seat) && log.changes().countAt(history.start()) == 0) {
            row.version(history.start(), "v0");
        }
        row.eachVisible(log.changes(), i -> {
            SeatRow version = log.changes().get(i).row();
            row.version(log.changes().time(i), version == null ? "deleted" : "v" + version.version());
        });
        if (history.header().isCounter(target)) {
            row.eachVisible(
                    history.stock(),
                    i -> row.version(
                            history.stock().time(i), history.stock().get(i).left() + " left"));
        }
        row.eachVisible(log.expiries(), i -> row.expiry(log.expiries().time(i)));
        row.labels.descendingMap().forEach(row::label);
    }

    /** Visits the values from the timeline's left edge to the cursor, skipping some if there are too many to see. */
    private void eachVisible(Series<?> series, IntConsumer action) {
        int first = Math.max(0, series.countAt(ruler.startTime()) - 1);
        int end = series.countAt(Math.min(now, ruler.endTime()));
        for (int i = first; i < end; i += 1 + (end - first) / MAX_MARKS) {
            action.accept(i);
        }
    }

    private void state(SeatLog log, int index, String seat, Series<List<Lock>> locks) {
        SeatRow row = log.changes().get(index).row();
        long start = log.changes().time(index);
        long end = log.changes().end(index, now);
        if (row == null) {
            return;
        }
        String fan = requireNonNullElse(row.fan(), "nobody");
        int expiry = log.expiries().countAt(start);
        long over = row.saysHeld() && expiry < log.expiries().size()
                ? Math.min(end, log.expiries().time(expiry))
                : end;
        // The words stop where a lock's bar will be drawn over this one.
        int nextLock = locks.countAt(start);
        long clear = locks.at(start, List.of()).isEmpty()
                ? nextLock < locks.size() ? Math.min(over, locks.time(nextLock)) : over
                : start;
        Optional<Box> words = ruler.bar(start, clear, barTop, barHeight);
        if (row.saysHeld()) {
            ruler.bar(start, over, barTop, barHeight).ifPresent(bar -> brush.fill(bar, Spacing.RADIUS_BAR, Tone.HELD));
            words.ifPresent(bar -> TimelinePane.labelBar(brush, bar, Tone.ON_HELD, "held for " + fan, "held"));
        } else if (row.isSold()) {
            boolean twice = brush.moment.history().at(end).tickets(seat).size() > 1;
            ruler.bar(start, end, barTop, barHeight)
                    .ifPresent(bar -> brush.fill(bar, Spacing.RADIUS_BAR, twice ? Tone.DANGER : Tone.SOLD));
            words.ifPresent(bar -> TimelinePane.labelBar(
                    brush,
                    bar,
                    Tone.ON_COLOUR,
                    (twice ? "sold again, to " : "sold to ") + fan,
                    twice ? "twice" : "sold"));
        }
    }

    private void lock(Series<List<Lock>> log, int index) {
        List<Lock> locks = log.get(index);
        if (locks.isEmpty()) {
            return;
        }
        Tone tone = brush.toneOf(locks.get(0).holder());
        String holders = Words.list(locks.stream().map(Lock::holder).distinct().toList(), 3);
        ruler.bar(log.time(index), log.end(index, now), barTop, barHeight).ifPresent(bar -> {
            brush.fill(bar, Spacing.RADIUS_BAR, Tone.PANEL);
            brush.frame(bar, Spacing.RADIUS_BAR, tone, 1.3, locks.get(0).inferred());
            TimelinePane.labelBar(brush, bar, tone, "locked by " + holders, holders, "lock");
        });
    }

    private void key(Series<Optional<Key>> log, int index) {
        log.get(index).ifPresent(key -> {
            long end = log.end(index, now);
            ruler.bar(log.time(index), end, barTop, barHeight).ifPresent(bar -> {
                brush.tint(bar, 10, RedisView.tone(brush, key));
                brush.frame(bar, 10, RedisView.tone(brush, key), 1, false);
                TimelinePane.labelBar(
                        brush, bar.inset(0, 3, 0, 3), RedisView.tone(brush, key), "key = " + key.value(), key.value());
            });
            if (end < now
                    && key.until() != null
                    && key.until() <= brush.moment.history().at(end).clock()) {
                expiry(end);
            }
        });
    }

    private void expiry(long time) {
        if (ruler.shows(time)) {
            double x = ruler.x(time);
            brush.line(Tone.INK, 2, x, barTop - 2, x, barTop + barHeight + 1);
            note("ran out", x - brush.width("ran out", TextStyle.TINY_BOLD) - 12);
        }
    }

    private void version(long time, String label) {
        if (ruler.shows(time)) {
            double x = ruler.x(time);
            // Marks that would cover each other are one mark, under the newer label.
            Double near = labels.floorKey(x);
            if (near != null && x - near < 5) {
                labels.put(near, label);
                return;
            }
            Glyphs.diamond(brush, new Point(x, barTop - 6), 4, Tone.INK);
            brush.claim(Box.around(x, barTop - 6, 8, 8));
            labels.put(x, label);
        }
    }

    /** Labels come after all marks, the newest first, and take whatever room is left. */
    private void label(double x, String text) {
        double width = brush.width(text, TextStyle.TINY_BOLD);
        note(text, x + 7 + width <= ruler.track().right() + 14 ? x + 7 : x - 12 - width);
    }

    private void note(String text, double x) {
        Box box = new Box(x - 1, barTop - 11.5, brush.width(text, TextStyle.TINY_BOLD) + 8, 11);
        if (x >= ruler.track().x() && brush.claim(box)) {
            brush.text(text, x, box.centreY(), TextStyle.TINY_BOLD, Tone.MUTED);
        }
    }
}
